#include "twin.h"

static void start_soon(void)
{
    after(10, say("soon"));
}

static void script(void)
{
    when_closed(say_then(NULL, start_soon));
    after(1000, say("late"));
}
