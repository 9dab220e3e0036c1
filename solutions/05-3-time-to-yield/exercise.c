#include "exercise.h"

/* Why: microtasks keep the job in the current drain, which is cheap but holds
 * up everything else. One immediate ends the drain, and the loop must go on
 * round its circle to reach it. Forget to begin a new stretch, and the job
 * yields at every step from then on. */

int pace(struct runtime *runtime, struct pacer *pacer, struct task step)
{
    // BEGIN pace
    uint64_t now = core_update_time(&runtime->loop.core, READ_BY_PROGRAM);

    if (!pacer->in_stretch) {
        pacer->in_stretch = true;
        pacer->began = now;
    }
    if (now - pacer->began < pacer->budget) {
        return queue_microtask(runtime, step);
    }
    pacer->in_stretch = false;

    int64_t id = set_immediate(runtime, step);

    return id < 0 ? (int)id : 0;
    // END
}
