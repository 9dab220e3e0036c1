#include "exercise.h"

int pace(struct runtime *runtime, struct pacer *pacer, struct task step)
{
    /* TODO: let the loop have a turn when the budget is spent. */
    (void)pacer;
    return queue_microtask(runtime, step);
}
