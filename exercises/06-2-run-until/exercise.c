#include "exercise.h"

int run_until(struct loop *loop, const bool *done)
{
    /* TODO: come back as soon as *done is true. */
    (void)done;
    return loop_run(loop);
}
