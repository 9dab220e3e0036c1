#include "runtime.h"

#include "callbacks.h"
#include "drain.h"
#include "immediates_parts.h"

#include <errno.h>

/** Returns false, leaving work in the queues, if a tick or listener throws. */
static bool run_queues(struct runtime *runtime)
{
    while (drain_ticks_and_microtasks(&runtime->ticks, &runtime->microtasks)) {
        if (!rejections_waiting(&runtime->rejections)) {
            return true;
        }
        if (!rejections_report(&runtime->rejections)) {
            break;
        }
    }
    return false;
}

static void drain(struct runtime *runtime)
{
    if (!runtime->scope.halted) {
        runtime->process.drain_lost = !run_queues(runtime);
        runtime->process.callback_threw = false;
        objects_end_loans(&runtime->promises.objects);
    }
}

static void uncaught(struct runtime *runtime)
{
    timeouts_end_beat(&runtime->timeouts); /* Node does this in a `finally`. */
    runtime->process.callback_threw = true;
    process_catch(&runtime->process);
}

/** If the last immediate of a batch throws, Node starts on the next batch. */
static void after_immediates(struct loop *loop, struct hook *hook)
{
    struct runtime *runtime = hook->context;

    (void)loop;
    while (runtime->process.callback_threw) {
        runtime->process.callback_threw = false;
        immediates_run(&runtime->immediates);
    }
}

/** Hooks run newest first, so this must come just before immediates_init(). */
static void start_after_immediates(struct runtime *runtime)
{
    struct hook *hook = &runtime->after_immediates;

    *hook = (struct hook){.callback = after_immediates, .context = runtime};
    handle_unref(&runtime->loop.core, &hook->handle);
    (void)hook_start(&runtime->loop.check, hook);
}

/**
 * A callback given straight to the loop, such as a stream's, is no task, so no
 * scope drains after it. What a throw left queued waits, as it does in Node:
 * an immediate is on its way to collect that.
 */
static void after_loop_callback(void *context)
{
    struct runtime *runtime = context;

    if (runtime->scope.threw) {
        runtime->scope.threw = false;
        process_catch(&runtime->process);
    }
    if (!runtime->process.drain_lost) {
        scope_drain(&runtime->scope);
    }
    objects_end_outer_loans(&runtime->promises.objects);
}

int64_t add_bound(struct runtime *runtime, enum plain_queue queue,
                  struct task task)
{
    int64_t result;

    if (!scope_bind(&runtime->scope, &task)) {
        return -ENOMEM;
    }
    if (queue == TO_IMMEDIATES) {
        result = immediates_add(&runtime->immediates, task);
    } else if (queue == TO_TICKS) {
        result = ticks_add(&runtime->ticks, task);
    } else {
        result = microtasks_add(&runtime->microtasks, task);
    }
    if (result < 0) {
        scope_unbind(&runtime->scope, task);
    }
    return result;
}

static void stop(struct runtime *runtime)
{
    loop_stop(&runtime->loop);
}

int runtime_init(struct runtime *runtime, struct options options)
{
    struct loop *loop = &runtime->loop;
    struct scope *scope = &runtime->scope;
    int error = loop_init(loop, options);

    if (error < 0) {
        return error;
    }
    poller_measure_idle(&loop->poller); /* As in Node; it affects timing. */
    scope_init(scope, &loop->core, runtime, drain);
    scope_on_throw(scope, uncaught);
    core_observe(&loop->core, after_loop_callback, runtime);
    timeouts_init(&runtime->timeouts, scope, &loop->timers);
    start_after_immediates(runtime);
    immediates_init(&runtime->immediates, scope, &loop->idle, &loop->check);
    ticks_init(&runtime->ticks, scope);
    microtasks_init(&runtime->microtasks, scope);
    files_init(&runtime->files, scope, &loop->pool);
    promises_init(&runtime->promises, &runtime->microtasks);
    process_init(&runtime->process, scope, &runtime->immediates, stop);
    rejections_init(&runtime->rejections, &runtime->process,
                    &runtime->promises);
    runtime->module = (struct module){.process = &runtime->process,
                                      .promises = &runtime->promises};
    return 0;
}

void runtime_destroy(struct runtime *runtime)
{
    scope_halt(&runtime->scope);
    loop_destroy(&runtime->loop);
    timeouts_destroy(&runtime->timeouts);
    immediates_destroy(&runtime->immediates);
    ticks_destroy(&runtime->ticks);
    microtasks_destroy(&runtime->microtasks);
    promises_destroy(&runtime->promises);
}
