/*
 * The life of a process, from its script to its exit code.
 */
#include "runtime.h"

#include "queue_names.h"

/** Emits `beforeExit`. Returns false if the listener threw. */
static bool emit_before_exit(struct process *process)
{
    return process_emit(process,
                        (struct process_event){.kind = ON_BEFORE_EXIT,
                                               .code = process->exit_code});
}

/** Returns what runtime_run() should, given what loop_run() last returned. */
static int finish(struct runtime *runtime, int result)
{
    struct process *process = &runtime->process;

    /* The caller may yet run the loop by itself, to close its handles. */
    runtime->loop.core.observer.muted = false;
    if (result < 0) {
        return result;
    }
    /* The kernel keeps only the low byte of an exit code. */
    return process->failure < 0 ? process->failure : process->exit_code & 0xff;
}

int runtime_run(struct runtime *runtime, struct task script)
{
    /* TODO: this is chapter 4's life, which just stops. */
    scope_call(&runtime->scope, QUEUE_SCRIPT, script);
    return finish(runtime, loop_run(&runtime->loop));
}

void process_exit(struct runtime *runtime, int code)
{
    /* TODO */
}
