/*
 * Your tick queue, which is behind process.nextTick. README.md, beside this
 * file, has the rules.
 */
#include "ticks.h"

#include "queue_names.h"

#include <errno.h>

void ticks_init(struct ticks *ticks, struct scope *scope)
{
    *ticks = (struct ticks){scope, {.item_size = sizeof(struct task)}};
}

void ticks_destroy(struct ticks *ticks)
{
    ring_destroy(&ticks->queue);
}

int ticks_add(struct ticks *ticks, struct task task)
{
    /* TODO: the task is to run later. The next line is only for --trace. */
    trace_task(ticks->scope, TRACE_ADD, QUEUE_TICKS, task);
    return 0;
}

bool ticks_run(struct ticks *ticks)
{
    /* TODO: later is now. */
    return true;
}
