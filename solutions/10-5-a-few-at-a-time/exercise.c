#include "exercise.h"

/* Why: each worker has one job in progress, so `limit` workers cannot have
 * more than `limit`. They share `next` with no lock, because a body is never
 * interrupted between two awaits.
 *
 * A rejection ends only the worker that awaited it. The others would carry on
 * behind the back of promise_all(), so the pile is emptied first. */

// BEGIN worker
static struct outcome worker_body(struct runtime *runtime, struct frame *frame,
                                  struct outcome awaited)
{
    struct batch *batch = *(struct batch **)frame->locals;

    if (awaited.rejected) {
        batch->next = batch->count;
    }
    if (batch->next == batch->count) {
        return awaited;
    }
    return await(frame, 1, promise_value(batch->start(runtime, batch->next++)));
}

static const struct async_function worker = {
    .body = worker_body, .locals_size = sizeof(struct batch *)};
// END

struct promise *run_batch(struct runtime *runtime, struct batch *batch)
{
    // BEGIN run
    struct value workers[MOST_AT_ONCE];

    for (size_t i = 0; i < batch->limit; i++) {
        workers[i] =
            promise_value(async_call(&runtime->promises, &worker, &batch));
    }
    return promise_all(&runtime->promises, workers, batch->limit);
    // END
}
