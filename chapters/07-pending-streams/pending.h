/** @file
 * The pending queue: results that are known already, but that must not be
 * reported from inside the call that asked for them.
 */
#ifndef LOOPBOOK_PENDING_H
#define LOOPBOOK_PENDING_H

#include "core.h"
#include "list.h"

/**
 * One postponed callback. Set the first two members and leave the rest zero.
 *
 * The caller owns it, and must neither move nor free it while it is queued.
 */
struct pending {
    /** Runs in the next pending round. */
    void (*callback)(struct loop *loop, struct pending *pending);
    void *context;    /**< For the callback; the loop never touches it. */
    struct link link; /**< Its place in the queue. */
};

/** The postponed callbacks of one loop. */
struct pending_queue {
    struct core *core; /**< The loop's shared state. */
    struct list list;  /**< Oldest first. */
};

/** Sets up an empty queue. */
void pending_queue_init(struct pending_queue *queue, struct core *core);

/** Queues a callback, unless it is queued already. */
void pending_add(struct pending_queue *queue, struct pending *pending);

/** Takes a callback off the queue, if it is on it. */
void pending_remove(struct pending_queue *queue, struct pending *pending);

/** One round: runs what was queued before it began, oldest first. */
void pending_queue_run(struct pending_queue *queue);

#endif
