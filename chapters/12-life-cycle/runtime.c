#include "runtime.h"

/** Returns early, leaving work in the queues, if a tick or listener throws. */
static void run_queues(struct runtime *runtime)
{
    do {
        do {
            if (!ticks_run(&runtime->ticks)) {
                return;
            }
            microtasks_run(&runtime->microtasks);
        } while (runtime->ticks.queue.count > 0);
    } while (rejections_waiting(&runtime->rejections) &&
             rejections_report(&runtime->rejections));
}

static void drain(struct runtime *runtime)
{
    run_queues(runtime);
    objects_end_loans(&runtime->promises.objects);
}

static void uncaught(struct runtime *runtime)
{
    timeouts_end_beat(&runtime->timeouts); /* Node does this in a `finally`. */
    process_catch(&runtime->process);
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
    loop->poller.measure_idle = true; /* As in Node; it affects timing. */
    *scope = (struct scope){
        .core = &loop->core,
        .runtime = runtime,
        .drain = drain,
        .uncaught = uncaught,
    };
    timeouts_init(&runtime->timeouts, scope, &loop->timers);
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
    runtime->scope.halted = true;
    loop_destroy(&runtime->loop);
    timeouts_destroy(&runtime->timeouts);
    immediates_destroy(&runtime->immediates);
    ticks_destroy(&runtime->ticks);
    microtasks_destroy(&runtime->microtasks);
    promises_destroy(&runtime->promises);
}

/** Runs the loop for as long as `beforeExit` can find it more to do. */
static int spin(struct runtime *runtime)
{
    struct process *process = &runtime->process;

    do {
        int result = loop_run(&runtime->loop);

        if (result != 0) {
            return result; /* It was stopped, or it failed. */
        }
        if (process_emit(process,
                         (struct process_event){.kind = ON_BEFORE_EXIT,
                                                .code = process->exit_code})) {
            scope_drain(&runtime->scope);
        }
    } while (loop_is_alive(&runtime->loop) && !runtime->scope.halted);
    return 0;
}

static void end_naturally(struct runtime *runtime)
{
    struct process *process = &runtime->process;

    if (runtime->module.unsettled && process->exit_code == EXIT_CODE_SUCCESS) {
        process->exit_code = EXIT_CODE_UNSETTLED_AWAIT;
    }
    if (process_emit_exit(process)) {
        scope_drain(&runtime->scope);
    }
}

int runtime_run(struct runtime *runtime, struct task script)
{
    struct process *process = &runtime->process;

    scope_run(&runtime->scope, "script", script);
    scope_drain(&runtime->scope); /* This one is not lost to a throw. */

    int result = spin(runtime);

    if (result < 0) {
        return result;
    }
    if (!runtime->scope.halted) {
        end_naturally(runtime);
    }
    /* The kernel keeps only the low byte of an exit code. */
    return process->failure < 0 ? process->failure : process->exit_code & 0xff;
}

void process_exit(struct runtime *runtime, int code)
{
    if (!runtime->scope.halted) {
        runtime->process.exit_code = code;
        process_emit_exit(&runtime->process);
        process_halt(&runtime->process);
    }
}
