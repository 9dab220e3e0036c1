#include "twin.h"

static void close_b(void)
{
    when_closed(say("B"));
    once_in(&loop.idle, say("immediate"));
}

static void script(void)
{
    when_closed(say_then("A", close_b));
}
