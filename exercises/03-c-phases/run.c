/*
 * Your loop, with all its phases. README.md, beside this file, has the rules.
 */
#include "loop.h"

bool loop_is_alive(const struct loop *loop)
{
    /* TODO: is there any reason for another turn? */
    return false;
}

/* Any helpers of your own go here, above the function that calls them. */

int loop_run(struct loop *loop)
{
    /* TODO: run the loop until it has no reason to go on. */
    return 0;
}
