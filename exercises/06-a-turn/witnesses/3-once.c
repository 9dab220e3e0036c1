// Rule: RUN_ONCE does not sleep after an idle hook, even one that has
// stopped itself.
#include "twin.h"

static void script(void)
{
    after(60000, say("timer"));
    once_in(&loop.idle, say("idle"));
    loop_run_mode(&loop, RUN_ONCE);
    print("returned");
}
