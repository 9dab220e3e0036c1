/* Writes a plan out as JavaScript that a person can read and run. */
#include "plan.h"

static const char *const names[] = {
    [SET_TIMEOUT] = "setTimeout",
    [SET_INTERVAL] = "every",
    [SET_IMMEDIATE] = "setImmediate",
    [NEXT_TICK] = "process.nextTick",
    [QUEUE_MICROTASK] = "queueMicrotask",
    [STAT_FILE] = "stat",
    [EVALUATE] = "",
    [AWAIT] = "await ",
    [RETURN] = "return ",
    [NUMBER] = "0",
    [THENABLE] = "{ then: (resolve) => resolve() }",
    [RESOLVED] = "Promise.resolve()",
    [REJECTED] = "Promise.reject(new Error())",
    [THEN] = "then",
    [CATCH] = "catch",
    [FINALLY] = "finally",
    [ALL] = "all",
    [ALL_SETTLED] = "allSettled",
    [RACE] = "race",
    [ANY] = "any",
};

static const char helpers[] =
    "const handles = [];\n"
    "const stat = (callback) => require('fs').stat('.', callback);\n"
    "const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));\n"
    "function block(ms) {\n"
    "  const end = performance.now() + ms;\n"
    "  while (performance.now() < end);\n"
    "}\n"
    "function every(callback, ms) {\n"
    "  let beats = 0;\n"
    "  const interval = setInterval(() => {\n"
    "    if (++beats === BEATS) clearInterval(interval);\n"
    "    callback();\n"
    "  }, ms);\n"
    "  return interval;\n"
    "}\n"
    "function refreshOnce(id) {\n"
    "  handles[id]?.refresh();\n"
    "  handles[id] = undefined;\n"
    "}\n\n"
    "console.log('start'); // The slow first print, while no timer exists.\n"
    "process.on('exit', (code) => console.log(`exit ${code}`));\n";

static void write_statements(struct text *source, const struct step *step,
                             int depth);

static void write_callback(struct text *source, const struct step *step,
                           int depth)
{
    text_printf(source, "() => {\n%*sconsole.log('%d');\n", 2 * depth + 2, "",
                step->id);
    write_statements(source, step->body, depth + 1);
    text_printf(source, "%*s}", 2 * depth, "");
}

static void write_value(struct text *source, const struct step *step, int depth)
{
    if (step->action >= ALL) {
        text_printf(source, "Promise.%s([", names[step->action]);
        write_value(source, step->first, depth);
        text_add(source, ", ");
        write_value(source, step->second, depth);
        text_add(source, "])");
    } else if (step->action == ASYNC_CALL) {
        text_add(source, "(async ");
        write_callback(source, step, depth);
        text_add(source, ")()");
    } else if (step->action >= THEN) {
        write_value(source, step->first, depth);
        text_printf(source, ".%s(", names[step->action]);
        write_callback(source, step, depth);
        text_add(source, ")");
    } else if (step->action == SLEEP) {
        text_printf(source, "sleep(%d)", step->delay);
    } else {
        text_add(source, names[step->action]);
    }
}

static void write_scheduling(struct text *source, const struct step *step,
                             int depth)
{
    if (step->action <= SET_IMMEDIATE) {
        text_printf(source, "handles[%d] = ", step->id);
    }
    text_printf(source, "%s(", names[step->action]);
    write_callback(source, step, depth);
    if (step->action <= SET_INTERVAL) {
        text_printf(source, ", %d", step->delay);
    }
    text_add(source, ")");
}

static void write_statement(struct text *source, const struct step *step,
                            int depth)
{
    switch (step->action) {
    case CLEAR:
        text_printf(source, "clear%s(handles[%d])",
                    step->first->action == SET_IMMEDIATE ? "Immediate"
                                                         : "Timeout",
                    step->first->id);
        break;
    case REFRESH:
        text_printf(source, "refreshOnce(%d)", step->first->id);
        break;
    case UNREF:
        text_printf(source, "handles[%d]?.unref()", step->first->id);
        break;
    case EVALUATE:
    case AWAIT:
    case RETURN:
        text_add(source, names[step->action]);
        write_value(source, step->first, depth);
        break;
    case THROW:
        text_add(source, "throw new Error()");
        break;
    case BLOCK:
        text_printf(source, "block(%d)", step->delay);
        break;
    default:
        write_scheduling(source, step, depth);
    }
}

static void write_statements(struct text *source, const struct step *step,
                             int depth)
{
    for (; step != NULL; step = step->next) {
        text_printf(source, "%*s", 2 * depth, "");
        write_statement(source, step, depth);
        text_add(source, ";\n");
    }
}

void plan_write(const struct plan *plan, struct text *source)
{
    text_printf(source, "const BEATS = %d;\n%s", BEATS, helpers);
    if (plan->catches_errors) {
        text_add(source, "process.on('uncaughtException', "
                         "() => console.log('uncaught'));\n");
    }
    if (plan->catches_rejections) {
        text_add(source, "process.on('unhandledRejection', "
                         "() => console.log('unhandled'));\n");
    }
    if (plan->before_exit != NULL) {
        text_add(source, "process.once('beforeExit', () => {\n"
                         "  console.log('beforeExit');\n");
        write_statements(source, plan->before_exit, 1);
        text_add(source, "});\n");
    }
    text_add(source, "\n");
    write_statements(source, plan->script, 0);
}
