#include "exercise.h"

#include <errno.h>

struct waiter {
    struct task task;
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
        send_query(runtime, context);
    }
    for (size_t i = 0; i < batch.count; i++) {
        struct waiter waiter = batch.waiters[i];

        waiter.task.run(runtime, waiter.task.context);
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
    open_batch.waiters[open_batch.count++] = (struct waiter){task};
    return 0;
}

void batch_abandon(void)
{
    open_batch.count = 0;
}
