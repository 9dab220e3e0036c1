#include "runtime.h"

#include "drain.h"

static void drain(struct runtime *runtime)
{
    drain_ticks_and_microtasks(&runtime->ticks, &runtime->microtasks);
    objects_end_loans(&runtime->promises.objects);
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
    timeouts_init(&runtime->timeouts, scope, &loop->timers);
    immediates_init(&runtime->immediates, scope, &loop->idle, &loop->check);
    ticks_init(&runtime->ticks, scope);
    microtasks_init(&runtime->microtasks, scope);
    files_init(&runtime->files, scope, &loop->pool);
    promises_init(&runtime->promises, &runtime->microtasks);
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
