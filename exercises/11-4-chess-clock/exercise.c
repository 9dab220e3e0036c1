#include "exercise.h"

int countdown_start(struct runtime *runtime, struct countdown *countdown,
                    struct task task, uint32_t ms)
{
    *countdown = (struct countdown){.task = task};
    return timeout_start(&runtime->timeouts, &countdown->timeout, task, ms);
}

void countdown_pause(struct runtime *runtime, struct countdown *countdown)
{
    /* TODO: remember how much time is left, and stop the timeout. */
    (void)runtime;
    (void)countdown;
}

int countdown_resume(struct runtime *runtime, struct countdown *countdown)
{
    /* TODO: wait for the time that was left. */
    (void)runtime;
    (void)countdown;
    return 0;
}
