/*
 * Your loop. README.md, beside this file, has the rules.
 */
#include "loop.h"

#include "timekeeping.h"

/** The sleep stands where chapter 2 puts the poll phase, and takes its name. */
static void sleep_for(struct loop *loop, int ms)
{
    core_enter(&loop->core, "poll");
    core_sleep(&loop->core, ms);
}

int loop_run(struct loop *loop)
{
    /* TODO: do not return while there is a timer to wait for. */
    return 0;
}
