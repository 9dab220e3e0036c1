#include "exercise.h"

int run_for(struct loop *loop, uint64_t limit)
{
    /* TODO: come back after `limit` ms at the latest. */
    (void)limit;
    return loop_run(loop);
}
