#include "exercise.h"
#include "demo.h"

/* Why: once the microtasks have the floor they keep it until none is left, so a
 * tick queued by any of them runs straight after the last. Going through a
 * microtask first makes that true wherever we were called from. In JavaScript:
 * queueMicrotask(() => process.nextTick(task)). */

// BEGIN helper
static void queue_as_tick(struct runtime *runtime, void *context)
{
    const struct task *task = context;

    MUST(next_tick(runtime, *task));
}
// END

int after_microtasks(struct runtime *runtime, struct task *task)
{
    // BEGIN after
    return queue_microtask(runtime, (struct task){queue_as_tick, task, "hop"});
    // END
}
