#include "twin.h"

static void start_both(void)
{
    once_in(&loop.idle, say("B"));
    after(1, say("timer"));
    core_block(&loop.core, 5);
}

static void script(void)
{
    once_in(&loop.idle, say_then("A", start_both));
}
