/** @file
 * The microtask queue, behind `queueMicrotask` and, later, promises.
 */
#ifndef LOOPBOOK_MICROTASKS_H
#define LOOPBOOK_MICROTASKS_H

#include "scope.h"

/** A task together with its place in the queue. */
struct microtask {
    struct task task;       /**< What to run. */
    struct microtask *next; /**< The one behind it. */
    bool owned;             /**< Whether the queue is to free it. */
};

/** Tasks that run once the ticks have. */
struct microtasks {
    struct scope *scope;     /**< Calls the tasks. */
    struct microtask *first; /**< The oldest, or NULL. */
    struct microtask *last;  /**< The newest, if there is a first. */
};

/** Sets up an empty queue. */
void microtasks_init(struct microtasks *microtasks, struct scope *scope);

/** Empties the queue without running it. Lent microtasks must still exist. */
void microtasks_destroy(struct microtasks *microtasks);

/** Queues a microtask that the caller lends until it starts. Cannot fail. */
void microtasks_link(struct microtasks *microtasks,
                     struct microtask *microtask);

/** Queues a task. Returns 0, -EINVAL (no function) or -ENOMEM. */
int microtasks_add(struct microtasks *microtasks, struct task task);

/** Runs microtasks, newcomers too, until none is left. */
void microtasks_run(struct microtasks *microtasks);

#endif
