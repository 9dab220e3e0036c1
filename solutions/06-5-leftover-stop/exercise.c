#include "exercise.h"

/* Why: the stop flag belongs to the loop, not to the latch. Set outside a run,
 * it cancels the next one; set in somebody else's run, it ends that. So the
 * latch stops the loop only while its own wait is running it, and a wait that
 * ends for any reason must say that it is over. */

void latch_open(struct loop *loop, struct latch *latch)
{
    latch->open = true;
    // BEGIN stop
    if (latch->waiting) {
        loop_stop(loop);
    }
    // END
}

int latch_wait(struct loop *loop, struct latch *latch)
{
    if (latch->open) {
        return 0;
    }
    // BEGIN wait
    latch->waiting = true;
    int result = loop_run(loop);

    latch->waiting = false;
    // END
    return result < 0 ? result : 0;
}
