#include "twin.h"

static struct cue *nag;
static int nags;

static void nag_again(void)
{
    if (++nags < 100) {
        after(0, nag);
    } else {
        print("(still deaf after 100 turns)");
    }
}

static void stop_nagging(void)
{
    timer_stop(&loop.timers, &nag->timer);
}

static void script(void)
{
    nag = say_then(NULL, nag_again);
    after(0, nag);
    echo_to(when_readable(say_then("pipe", stop_nagging)));
}
