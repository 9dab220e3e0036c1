// Rule: after a stop, poll does not wait.
#include "twin.h"

static void stop(void)
{
    loop_stop(&loop);
}

static void script(void)
{
    after(60000, say("timer"));
    once_in(&loop.prepare, say_then("stop", stop));
    loop_run(&loop);
    print("returned");
}
