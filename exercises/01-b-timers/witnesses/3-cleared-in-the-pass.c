#include "twin.h"

static struct timer *b;

static void clear_b(void)
{
    timer_stop(&loop.timers, b);
}

static void script(void)
{
    after(100, say_then("A", clear_b));
    b = after(100, say("B"));
    after(100, say("C"));
}
