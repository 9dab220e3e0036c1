#include "twin.h"

static void ask_for_all(void)
{
    after(0, say("timers"));
    when_closed(say("close"));
    once_in(&loop.check, say("check"));
}

static void script(void)
{
    echo_to(when_readable(say_then("poll", ask_for_all)));
}
