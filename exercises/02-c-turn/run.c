/*
 * Your loop, now with a poll phase. README.md, beside this file, has the rules.
 */
#include "loop.h"

int loop_run(struct loop *loop)
{
    /* TODO: serve the timers and the watchers, for as long as there are any. */
    return 0;
}
