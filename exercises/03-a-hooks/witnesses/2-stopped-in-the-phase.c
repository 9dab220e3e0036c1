#include "twin.h"

static struct hook *b;

static void clear_b(void)
{
    hook_stop(&loop.idle, b);
}

static void script(void)
{
    /* Backwards, because the newest hook runs first. */
    once_in(&loop.idle, say("C"));
    b = once_in(&loop.idle, say("B"));
    once_in(&loop.idle, say_then("A", clear_b));
}
