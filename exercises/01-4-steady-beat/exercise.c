#include "exercise.h"

#include <inttypes.h>

static int schedule_beat(struct loop *loop, struct metronome *metronome)
{
    uint64_t delay = metronome->period;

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
