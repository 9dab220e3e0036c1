#include "exercise.h"

/* Why: a timeout knows when it is due, so pausing is a subtraction and a clear,
 * and resuming is a new start with what was left. The clock must be read
 * afresh, as the cached time is as old as the running callback. The link says
 * whether the timeout is waiting, which a flag of our own would get wrong once
 * it had fired. With nothing left the delay is 0, which becomes 1. */

int countdown_start(struct runtime *runtime, struct countdown *countdown,
                    struct task task, uint32_t ms)
{
    *countdown = (struct countdown){.task = task};
    return timeout_start(&runtime->timeouts, &countdown->timeout, task, ms);
}

void countdown_pause(struct runtime *runtime, struct countdown *countdown)
{
    // BEGIN pause
    struct timeout *timeout = &countdown->timeout;

    if (!link_is_listed(&timeout->link)) {
        return;
    }
    uint64_t due = timeout->start + timeout->delay;
    uint64_t now = core_update_time(&runtime->loop.core, READ_BY_PROGRAM);

    countdown->left = due > now ? (uint32_t)(due - now) : 0;
    countdown->paused = true;
    timeout_clear(&runtime->timeouts, timeout);
    // END
}

int countdown_resume(struct runtime *runtime, struct countdown *countdown)
{
    // BEGIN resume
    if (!countdown->paused) {
        return 0;
    }
    int error = timeout_start(&runtime->timeouts, &countdown->timeout,
                              countdown->task, countdown->left);

    countdown->paused = error < 0;
    return error;
    // END
}
