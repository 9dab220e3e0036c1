/*
 * Your run function: the one that runs a Node program. README.md, beside this
 * file, has the rules.
 */
#include "loop.h"

#include "timekeeping.h"
#include "turn.h"

int loop_run_mode(struct loop *loop, enum run_mode mode)
{
    /* TODO: run the loop. The next line tells --trace that the run is over. */
    core_enter(&loop->core, "script");
    return 0;
}

int loop_run(struct loop *loop)
{
    return loop_run_mode(loop, RUN_DEFAULT);
}

void loop_stop(struct loop *loop)
{
    /* TODO: ask for the run to end. */
}
