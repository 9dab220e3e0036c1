// Rule: in RUN_NOWAIT, poll never waits.
#include "twin.h"

static void script(void)
{
    after(100, say("timer"));
    loop_run_mode(&loop, RUN_NOWAIT);
    print("frame");
}
