// Rule: a stop between runs cancels the next run, and only that one.
#include "twin.h"

static void script(void)
{
    after(0, say("timer"));
    loop_stop(&loop);
    loop_run(&loop);
    print("returned");
    loop_run(&loop);
    print("finished");
}
