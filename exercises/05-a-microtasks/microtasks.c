/*
 * Your microtask queue, which is behind promises and queueMicrotask. README.md,
 * beside this file, has the rules.
 */
#include "microtasks.h"

#include "queue_names.h"

#include <errno.h>
#include <stdlib.h>

void microtasks_init(struct microtasks *microtasks, struct scope *scope)
{
    *microtasks = (struct microtasks){.scope = scope};
}

void microtasks_link(struct microtasks *microtasks, struct microtask *microtask)
{
    /* TODO: it joins the queue. The next line is only for --trace. */
    trace_task(microtasks->scope, TRACE_ADD, QUEUE_MICROTASKS, microtask->task);
}

int microtasks_add(struct microtasks *microtasks, struct task task)
{
    /* TODO: so does this task, which has brought no link. */
    return 0;
}

void microtasks_run(struct microtasks *microtasks)
{
    /* TODO: run the queue. */
}

void microtasks_destroy(struct microtasks *microtasks)
{
    /* TODO: the program is over, and some may still be waiting. */
}
