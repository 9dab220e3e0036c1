// Rule: the other modes make one turn, and have no entry pass.
#include "twin.h"

static void script(void)
{
    after(0, say("timer"));
    after(100, say("later"));
    once_in(&loop.check, say("check"));
    loop_run_mode(&loop, RUN_ONCE);
    print("returned");
}
