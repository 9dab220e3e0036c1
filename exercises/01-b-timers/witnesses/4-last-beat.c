#include "twin.h"

static struct timer *pulse;
static int beats;

static void count_beat(void)
{
    if (++beats == 2) {
        timer_stop(&loop.timers, pulse);
    } else if (beats == 4) {
        pulse->repeat = 0; /* Enough has gone wrong to show. */
    }
}

static void script(void)
{
    pulse = after(20, say_then("beat", count_beat));
    pulse->repeat = 20;
}
