/*
 * Your callback scope, which decides when ticks run. README.md, beside this
 * file, has the rules.
 */
#include "scope.h"

void scope_init(struct scope *scope, struct core *core, struct runtime *runtime,
                void (*drain)(struct runtime *runtime))
{
    *scope = (struct scope){.core = core, .runtime = runtime, .drain = drain};
}

void scope_drain(struct scope *scope)
{
    /* TODO: ticks may be waiting. */
}

bool scope_call(struct scope *scope, const char *queue, struct task task)
{
    /* TODO: this runs the task, and forgets about its ticks. */
    return scope_run(scope, queue, task);
}
