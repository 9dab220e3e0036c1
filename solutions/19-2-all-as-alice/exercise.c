#include "exercise.h"

#include <errno.h>

/* Why: the immediate saves one snapshot, that of whoever opened the batch. An
 * array saves none, so each waiter must bring its own, taken as it joins. NULL
 * has to be entered like any other, or a stranger would run as Alice. */

struct waiter {
    struct task task;
    // BEGIN member
    struct snapshot *snapshot;
    // END
};

struct batch {
    struct waiter waiters[MOST_WAITERS];
    size_t count;
    bool flush_is_queued;
};

static struct batch open_batch;

static void flush(struct runtime *runtime, void *context)
{
    struct batch batch = open_batch; /* A copy, since tasks may join again. */

    open_batch = (struct batch){0};
    if (batch.count > 0) {
        // BEGIN query
        snapshot_run(&runtime->scope, NULL,
                     (struct task){send_query, context, NULL});
        // END
    }
    for (size_t i = 0; i < batch.count; i++) {
        struct waiter waiter = batch.waiters[i];

        // BEGIN call
        snapshot_run(&runtime->scope, waiter.snapshot, waiter.task);
        snapshot_release(waiter.snapshot);
        // END
    }
}

int batch_join(struct runtime *runtime, struct task task)
{
    if (open_batch.count == MOST_WAITERS) {
        return -ENOSPC;
    }
    if (!open_batch.flush_is_queued &&
        set_immediate(runtime, (struct task){flush, NULL, "flush"}) < 0) {
        return -ENOMEM;
    }
    open_batch.flush_is_queued = true;
    // BEGIN join
    open_batch.waiters[open_batch.count++] =
        (struct waiter){task, snapshot_take(&runtime->scope)};
    // END
    return 0;
}

void batch_abandon(void)
{
    // BEGIN abandon
    for (size_t i = 0; i < open_batch.count; i++) {
        snapshot_release(open_batch.waiters[i].snapshot);
    }
    // END
    open_batch.count = 0;
}
