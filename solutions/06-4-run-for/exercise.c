#include "exercise.h"

/* Why: an unreferenced timer still shortens the poll timeout and still fires,
 * but lets the loop end when the real work does. In that case it is still in
 * the heap, and it is a local variable, so it must be stopped before we return.
 */

// BEGIN callback
static void stop_the_loop(struct loop *loop, struct timer *timer)
{
    (void)timer;
    loop_stop(loop);
}
// END

int run_for(struct loop *loop, uint64_t limit)
{
    // BEGIN run
    struct timer alarm = {.callback = stop_the_loop};

    handle_unref(&loop->core, &alarm.handle);
    core_update_time(&loop->core, READ_BY_PROGRAM);

    int result = timer_start(&loop->timers, &alarm, limit);

    if (result == 0) {
        result = loop_run(loop);
        timer_stop(&loop->timers, &alarm);
    }
    return result;
    // END
}
