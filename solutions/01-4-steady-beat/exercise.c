#include "exercise.h"

#include <inttypes.h>

/* Why: a delay counts from the loop's time, which includes this beat's
 * lateness. To aim at the grid, ask how far past a grid point we are, and wait
 * for only the rest of the period. The remainder also skips missed beats, and
 * it keeps the delay between 1 and `period`. Subtracting the whole lateness
 * would go below zero after a long stall, and an unsigned number that goes
 * below zero becomes enormous. */

static int schedule_beat(struct loop *loop, struct metronome *metronome)
{
    // BEGIN delay
    uint64_t elapsed = loop->core.now - metronome->origin;
    uint64_t delay = metronome->period - elapsed % metronome->period;
    // END

    return timer_start(&loop->timers, &metronome->timer, delay);
}

static void beat(struct loop *loop, struct timer *timer)
{
    struct metronome *metronome = timer->context;

    print_line(&loop->core, "%" PRIu64, loop->core.now);
    if (--metronome->beats_left > 0) {
        /* Cannot run out of memory: the timer has just vacated a slot. */
        (void)schedule_beat(loop, metronome);
    }
}

int metronome_start(struct loop *loop, struct metronome *metronome)
{
    metronome->origin = loop->core.now;
    metronome->timer = (struct timer){.callback = beat, .context = metronome};
    return schedule_beat(loop, metronome);
}
