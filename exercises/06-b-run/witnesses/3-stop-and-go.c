// Rule: a stop ends the run after this turn, and the next run goes on.
#include "twin.h"

static void stop(void)
{
    loop_stop(&loop);
}

static void script(void)
{
    after(100, say_then("stop", stop));
    after(200, say("later"));
    loop_run(&loop);
    print("returned");
    loop_run(&loop);
}
