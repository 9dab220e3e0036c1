#include "twin.h"

static void script(void)
{
    after(1, say("timer"));
    once_in(&loop.idle, say("immediate"));
    after(1000, say("late"));
    core_block(&loop.core, 5);
}
