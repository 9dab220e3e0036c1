/* Writes a plan out as JavaScript that a person can read and run. */
#include "plan.h"
#include "words.h"

#include <string.h>

static const char *const names[] = {
    [SET_TIMEOUT] = "setTimeout",
    [SET_INTERVAL] = "every",
    [SET_IMMEDIATE] = "setImmediate",
    [NEXT_TICK] = "process.nextTick",
    [QUEUE_MICROTASK] = "queueMicrotask",
    [STAT_FILE] = "fs.stat",
    [EVALUATE] = "",
    [AWAIT] = "await ",
    [RETURN] = "return ",
    [NUMBER] = "null",
    [THENABLE] = "{ then: (resolve) => resolve() }",
    [RESOLVED] = "Promise.resolve()",
    [REJECTED] = "Promise.reject(new Error('no'))",
    [THEN] = "then",
    [CATCH] = "catch",
    [FINALLY] = "finally",
    [ALL] = "all",
    [ALL_SETTLED] = "allSettled",
    [RACE] = "race",
    [ANY] = "any",
};

/** What must be declared before an action can be written. */
static const struct {
    enum action action;
    const char *text;
} helpers[] = {
    {SET_INTERVAL, "function every(callback, ms) {\n"
                   "  let beats = 0;\n"
                   "  const interval = setInterval(() => {\n"
                   "    if (++beats === BEATS) clearInterval(interval);\n"
                   "    callback();\n"
                   "  }, ms);\n"
                   "  return interval;\n"
                   "}\n"},
    {STAT_FILE, "const fs = require('node:fs');\n"},
    {REFRESH, "function refreshOnce(id) {\n"
              "  handles[id]?.refresh();\n"
              "  handles[id] = undefined;\n"
              "}\n"},
    {BLOCK, "function block(ms) {\n"
            "  const end = performance.now() + ms;\n"
            "  while (performance.now() < end);\n"
            "}\n"},
    {SLEEP,
     "const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));\n"},
};

struct writer {
    const struct plan *plan;
    struct text *source;
    int labels; /* How many prints have been written. */
};

static void write_statements(struct writer *writer, const struct step *step,
                             int depth);

static void write_print(struct writer *writer, const struct step *step)
{
    if (writer->plan->recipe->is_puzzle) {
        text_printf(writer->source, "console.log('%c')",
                    'A' + writer->labels++ % 26);
    } else {
        text_printf(writer->source, "console.log('%d')", step->id);
    }
}

static void write_block(struct writer *writer, const struct step *step,
                        int depth)
{
    text_printf(writer->source, "{\n%*s", 2 * depth + 2, "");
    write_print(writer, step);
    text_add(writer->source, ";\n");
    write_statements(writer, step->body, depth + 1);
    if (step->action == EXECUTOR) {
        text_printf(writer->source, "%*sresolve();\n", 2 * depth + 2, "");
    }
    text_printf(writer->source, "%*s}", 2 * depth, "");
}

static void write_callback(struct writer *writer, const struct step *step,
                           int depth)
{
    text_add(writer->source, "() => ");
    if (step->body == NULL) {
        write_print(writer, step);
    } else {
        write_block(writer, step, depth);
    }
}

static void write_function_name(struct writer *writer, const struct step *step)
{
    static const char *const verbs[] = {"load", "check", "save", "report"};
    size_t earlier = 0;

    for (const struct step *each = writer->plan->steps; each < step; each++) {
        earlier += each->action == ASYNC_CALL;
    }
    if (earlier < sizeof verbs / sizeof *verbs) {
        text_add(writer->source, verbs[earlier]);
    } else {
        text_printf(writer->source, "task%d", step->id);
    }
}

static bool is_link(const struct step *step)
{
    return step->action >= THEN && step->action <= FINALLY;
}

static void write_value(struct writer *writer, const struct step *step,
                        int depth);

/** A chain of more than one link has a line for each. */
static void write_chain(struct writer *writer, const struct step *step,
                        int depth, bool is_long)
{
    if (is_link(step->first)) {
        write_chain(writer, step->first, depth, true);
    } else {
        write_value(writer, step->first, depth);
    }
    is_long &= step->first->action != EXECUTOR;
    if (is_long) {
        text_printf(writer->source, "\n%*s", 2 * depth + 2, "");
    }
    text_printf(writer->source, ".%s(", names[step->action]);
    write_callback(writer, step, depth + is_long);
    text_add(writer->source, ")");
}

static void write_value(struct writer *writer, const struct step *step,
                        int depth)
{
    struct text *source = writer->source;

    if (step->action >= ALL) {
        text_printf(source, "Promise.%s([", names[step->action]);
        write_value(writer, step->first, depth);
        text_add(source, ", ");
        write_value(writer, step->second, depth);
        text_add(source, "])");
    } else if (step->action == ASYNC_CALL) {
        write_function_name(writer, step);
        text_add(source, "()");
    } else if (is_link(step)) {
        write_chain(writer, step, depth, is_link(step->first));
    } else if (step->action == EXECUTOR) {
        text_add(source, "new Promise((resolve) => ");
        write_block(writer, step, depth);
        text_add(source, ")");
    } else if (step->action == SLEEP) {
        text_printf(source, "sleep(%d)", step->delay);
    } else {
        text_add(source, names[step->action]);
    }
}

static void write_scheduling(struct writer *writer, const struct step *step,
                             int depth)
{
    struct text *source = writer->source;

    if (step->action <= SET_IMMEDIATE && !writer->plan->recipe->is_puzzle) {
        text_printf(source, "handles[%d] = ", step->id);
    }
    text_printf(source, "%s(%s", names[step->action],
                step->action == STAT_FILE ? "'.', " : "");
    write_callback(writer, step, depth);
    if (step->action <= SET_INTERVAL) {
        text_printf(source, ", %d", step->delay);
    }
    text_add(source, ")");
}

static void write_statement(struct writer *writer, const struct step *step,
                            int depth)
{
    struct text *source = writer->source;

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
        write_value(writer, step->first, depth);
        break;
    case THROW:
        text_add(source, "throw new Error('oops')");
        break;
    case BLOCK:
        text_printf(source, "block(%d)", step->delay);
        break;
    case PRINT:
        write_print(writer, step);
        break;
    default:
        write_scheduling(writer, step, depth);
    }
}

static void write_statements(struct writer *writer, const struct step *step,
                             int depth)
{
    for (; step != NULL; step = step->next) {
        text_printf(writer->source, "%*s", 2 * depth, "");
        write_statement(writer, step, depth);
        text_add(writer->source, ";\n");
    }
}

static void end_paragraph(struct text *source)
{
    if (source->length > 0 && !ends_with(source->bytes, "\n\n")) {
        text_add(source, "\n");
    }
}

static void write_declarations(struct writer *writer)
{
    const struct plan *plan = writer->plan;

    for (size_t i = 0; i < sizeof helpers / sizeof *helpers; i++) {
        if (plan_has(plan, helpers[i].action)) {
            text_add(writer->source, helpers[i].text);
        }
    }
    for (int id = 0; id < plan->count; id++) {
        if (plan->steps[id].action == ASYNC_CALL) {
            end_paragraph(writer->source);
            text_add(writer->source, "async function ");
            write_function_name(writer, &plan->steps[id]);
            text_add(writer->source, "() ");
            write_block(writer, &plan->steps[id], 0);
            text_add(writer->source, "\n");
        }
    }
    end_paragraph(writer->source);
}

static void write_listeners(struct writer *writer)
{
    const struct plan *plan = writer->plan;
    struct text *source = writer->source;

    text_printf(source,
                "const BEATS = %d;\n"
                "const handles = [];\n"
                "console.log('start'); // The slow first print, while no timer "
                "exists.\n"
                "process.on('exit', (code) => console.log(`exit ${code}`));\n",
                BEATS);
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
        write_statements(writer, plan->before_exit, 1);
        text_add(source, "});\n");
    }
    end_paragraph(source);
}

/** A statement of several lines is a paragraph of its own. */
static void write_script(struct writer *writer)
{
    struct text *source = writer->source;
    bool was_long = false;

    for (const struct step *step = writer->plan->script; step != NULL;
         step = step->next) {
        struct text statement = {0};

        writer->source = &statement;
        write_statement(writer, step, 0);

        bool is_long = strchr(text_string(&statement), '\n') != NULL;

        if (is_long || was_long) {
            end_paragraph(source);
        }
        text_printf(source, "%s;\n", text_string(&statement));
        text_free(&statement);
        writer->source = source;
        was_long = is_long;
    }
}

void plan_write(const struct plan *plan, struct text *source)
{
    struct writer writer = {plan, source, 0};

    write_declarations(&writer);
    if (!plan->recipe->is_puzzle) {
        write_listeners(&writer);
    }
    write_script(&writer);
}
