#include "twin.h"

static void start_both(void)
{
    after(0, say("timer"));
    once_in(&loop.idle, say("immediate"));
}

static void script(void)
{
    after(10, say_then(NULL, start_both));
}
