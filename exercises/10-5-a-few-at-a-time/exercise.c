#include "exercise.h"

/* TODO: an async function would help. */

struct promise *run_batch(struct runtime *runtime, struct batch *batch)
{
    /* TODO: run the jobs. */
    return promise_resolved(&runtime->promises, UNDEFINED);
}
