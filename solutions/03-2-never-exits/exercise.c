#include "exercise.h"

/* Why: a repeating timer is always active, so it holds the alive count above
 * zero for ever. Unreferencing it takes it out of the count and changes nothing
 * else: it still fires while the loop turns for other reasons. The flag may be
 * set before or after the start, but not before the assignment, which would
 * wipe it. */

static void save(struct loop *loop, struct timer *timer)
{
    (void)timer;
    print_line(&loop->core, "saved");
}

int autosave_start(struct loop *loop, struct timer *timer, uint64_t period)
{
    // BEGIN start
    *timer = (struct timer){.callback = save, .repeat = period};
    handle_unref(&loop->core, &timer->handle);
    return timer_start(&loop->timers, timer, period);
    // END
}
