/* Carries out a plan on our runtime, as Node would its JavaScript. */
#include "async.h"
#include "combinators.h"
#include "demo.h"
#include "plan.h"

#include <stdlib.h>

/** What `setTimeout` or `setInterval` returns. A step may make several. */
struct timer_object {
    struct timeout timeout;
    const struct step *step;
    int beats;
    struct timer_object *older;
};

/** The JavaScript program's globals. One plan is carried out at a time. */
static struct globals {
    struct timer_object *timers[MOST_STEPS];
    int64_t immediates[MOST_STEPS];
    struct timer_object *newest;
} globals;

static struct outcome perform(struct runtime *runtime, const struct step *step,
                              struct frame *frame);

static struct outcome call(struct runtime *runtime, const struct step *step,
                           struct frame *frame)
{
    MUST(console_log(runtime, "%d", step->id));
    return perform(runtime, step->body, frame);
}

static void end_task(struct runtime *runtime, struct outcome outcome)
{
    if (outcome.rejected) {
        throw_error(runtime, outcome.value);
    }
}

static void on_task(struct runtime *runtime, void *step)
{
    end_task(runtime, call(runtime, step, NULL));
}

static void on_stat(struct runtime *runtime, const struct file_result *result,
                    void *step)
{
    (void)result;
    on_task(runtime, step);
}

static void on_timer(struct runtime *runtime, void *context)
{
    struct timer_object *timer = context;

    if (timer->timeout.repeats && ++timer->beats == BEATS) {
        timeout_clear(&runtime->timeouts, &timer->timeout);
    }
    end_task(runtime, call(runtime, timer->step, NULL));
}

static struct outcome on_settled(struct runtime *runtime, struct value value,
                                 void *step)
{
    (void)value;
    return call(runtime, step, NULL);
}

static void wake(struct runtime *runtime, void *promise)
{
    (void)runtime;
    promise_resolve(promise, UNDEFINED);
    promise_release(promise);
}

static void answer(struct runtime *runtime, struct thenable *thenable,
                   struct resolver resolver)
{
    (void)runtime;
    (void)thenable;
    resolver_use(resolver, returns(UNDEFINED));
}

/** An async function's one local is the step that it has got to. */
static struct outcome resume(struct runtime *runtime, struct frame *frame,
                             struct outcome awaited)
{
    const struct step *step = *(const struct step **)frame->locals;

    if (step->action == ASYNC_CALL) {
        return call(runtime, step, frame);
    }
    return awaited.rejected ? awaited : perform(runtime, step->next, frame);
}

static struct value evaluate(struct runtime *runtime, const struct step *step);

static struct promise *combine(struct runtime *runtime, const struct step *step)
{
    struct promises *promises = &runtime->promises;
    struct value inputs[2];

    inputs[0] = evaluate(runtime, step->first);
    inputs[1] = evaluate(runtime, step->second);
    switch (step->action) {
    case ALL:
        return promise_all(promises, inputs, 2);
    case ALL_SETTLED:
        return promise_all_settled(promises, inputs, 2);
    case RACE:
        return promise_race(promises, inputs, 2);
    default:
        return promise_any(promises, inputs, 2);
    }
}

static struct promise *sleep_for(struct runtime *runtime, int delay)
{
    struct promise *promise = or_exit(promise_new(&runtime->promises));

    MUST(set_timeout(runtime, (struct task){wake, promise, NULL}, delay));
    return promise_keep(promise);
}

static struct promise *make_promise(struct runtime *runtime,
                                    const struct step *step)
{
    static const struct async_function function = {
        .body = resume, .locals_size = sizeof(const struct step *)};
    struct handler handler = {on_settled, (void *)step, NULL};

    switch (step->action) {
    case RESOLVED:
        return promise_resolved(&runtime->promises, UNDEFINED);
    case REJECTED:
        return promise_rejected(&runtime->promises, error_value("Error"));
    case SLEEP:
        return sleep_for(runtime, step->delay);
    case THEN:
        return promise_then(make_promise(runtime, step->first), handler);
    case CATCH:
        return promise_catch(make_promise(runtime, step->first), handler);
    case FINALLY:
        return promise_finally(make_promise(runtime, step->first), handler);
    case ASYNC_CALL:
        return async_call(&runtime->promises, &function, &step);
    default:
        return combine(runtime, step);
    }
}

static struct value evaluate(struct runtime *runtime, const struct step *step)
{
    static struct thenable thenable = {.then = answer};

    if (step->action == NUMBER) {
        return number_value(0);
    }
    if (step->action == THENABLE) {
        return thenable_value(&thenable);
    }
    return promise_value(or_exit(make_promise(runtime, step)));
}

static int start_timer(struct runtime *runtime, const struct step *step)
{
    struct timer_object *timer = or_exit(malloc(sizeof *timer));
    struct task task = {on_timer, timer, NULL};

    *timer = (struct timer_object){.step = step, .older = globals.newest};
    globals.newest = timer;
    globals.timers[step->id] = timer;
    return (step->action == SET_INTERVAL ? interval_start : timeout_start)(
        &runtime->timeouts, &timer->timeout, task, step->delay);
}

static int64_t schedule(struct runtime *runtime, const struct step *step)
{
    struct task task = {on_task, (void *)step, NULL};

    switch (step->action) {
    case SET_IMMEDIATE:
        return globals.immediates[step->id] = set_immediate(runtime, task);
    case NEXT_TICK:
        return next_tick(runtime, task);
    case QUEUE_MICROTASK:
        return queue_microtask(runtime, task);
    case STAT_FILE:
        return files_stat(&runtime->files, ".",
                          (struct file_task){on_stat, task.context, NULL});
    default:
        return start_timer(runtime, step);
    }
}

/** A handle that has not been made yet is left alone, as `?.` leaves it. */
static void use_handle(struct runtime *runtime, enum action action, int id)
{
    struct timer_object *timer = globals.timers[id];

    if (timer == NULL && action == CLEAR) {
        immediate_clear(&runtime->immediates, globals.immediates[id]);
    } else if (timer == NULL) {
        immediate_set_ref(&runtime->immediates, globals.immediates[id], false);
    } else if (action == CLEAR) {
        timeout_clear(&runtime->timeouts, &timer->timeout);
    } else if (action == UNREF) {
        timeout_set_ref(&runtime->timeouts, &timer->timeout, false);
    } else {
        MUST(timeout_refresh(&runtime->timeouts, &timer->timeout));
        globals.timers[id] = NULL;
    }
}

/** Runs statements until one awaits, returns or throws, or none is left. */
static struct outcome perform(struct runtime *runtime, const struct step *step,
                              struct frame *frame)
{
    for (; step != NULL; step = step->next) {
        if (step->action <= STAT_FILE) {
            MUST(schedule(runtime, step));
        } else if (step->action <= UNREF) {
            use_handle(runtime, step->action, step->first->id);
        } else if (step->action == EVALUATE) {
            evaluate(runtime, step->first);
        } else if (step->action == BLOCK) {
            core_block(&runtime->loop.core, (uint64_t)step->delay);
        } else if (step->action == AWAIT && frame != NULL) {
            *(const struct step **)frame->locals = step;
            return await(frame, 1, evaluate(runtime, step->first));
        } else if (step->action == RETURN) {
            return returns(evaluate(runtime, step->first));
        } else {
            return throws(error_value("Error"));
        }
    }
    return returns(UNDEFINED);
}

static void print_word(struct runtime *runtime, void *word)
{
    MUST(console_log(runtime, "%s", (const char *)word));
}

static void on_exit_event(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(console_log(runtime, "exit %d", runtime->process.event->code));
}

static void on_before_exit(struct runtime *runtime, void *body)
{
    process_off(runtime, ON_BEFORE_EXIT);
    print_word(runtime, "beforeExit");
    end_task(runtime, perform(runtime, body, NULL));
}

static void script(struct runtime *runtime, void *context)
{
    const struct plan *plan = context;

    print_word(runtime, "start");
    process_on(runtime, ON_EXIT, (struct task){.run = on_exit_event});
    if (plan->catches_errors) {
        process_on(runtime, ON_UNCAUGHT_EXCEPTION,
                   (struct task){print_word, "uncaught", NULL});
    }
    if (plan->catches_rejections) {
        process_on(runtime, ON_UNHANDLED_REJECTION,
                   (struct task){print_word, "unhandled", NULL});
    }
    if (plan->before_exit != NULL) {
        process_on(
            runtime, ON_BEFORE_EXIT,
            (struct task){on_before_exit, (void *)plan->before_exit, NULL});
    }
    end_task(runtime, perform(runtime, plan->script, NULL));
}

static int run(struct runtime *runtime, void *plan)
{
    return runtime_run(runtime, (struct task){script, plan, NULL});
}

static void clean_up(void *context)
{
    (void)context;
    while (globals.newest != NULL) {
        struct timer_object *older = globals.newest->older;

        free(globals.newest);
        globals.newest = older;
    }
    globals = (struct globals){0};
}

struct program plan_program(struct plan *plan)
{
    return (struct program){run, clean_up, plan};
}
