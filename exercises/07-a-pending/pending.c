/*
 * The pending queue: callbacks that are owed a call, run in rounds.
 */
#include "pending.h"

#include "callbacks.h"
#include "queue_names.h"

void pending_queue_init(struct pending_queue *queue, struct core *core)
{
    queue->core = core;
    list_init(&queue->list);
}

static void trace_entry(struct pending_queue *queue, enum trace_kind kind,
                        const struct pending *pending)
{
    TRACE(queue->core, .kind = kind, .queue = QUEUE_PENDING,
          .subject = pending);
}

static void call_back(struct pending_queue *queue, struct pending *pending)
{
    trace_entry(queue, TRACE_RUN, pending);
    RUN_CALLBACK(queue->core, pending->callback(queue->core->loop, pending));
}

void pending_add(struct pending_queue *queue, struct pending *pending)
{
    /* TODO */
}

void pending_remove(struct pending_queue *queue, struct pending *pending)
{
    /* TODO */
}

static void run_round(struct pending_queue *queue)
{
    /* TODO */
}

void pending_queue_run(struct pending_queue *queue)
{
    core_enter(queue->core, "pending");
    run_round(queue);
}
