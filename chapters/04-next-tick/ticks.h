/** @file
 * The tick queue, behind `process.nextTick`.
 */
#ifndef LOOPBOOK_TICKS_H
#define LOOPBOOK_TICKS_H

#include "ring.h"
#include "scope.h"

/** Tasks that run as soon as the current callback returns. */
struct ticks {
    struct scope *scope; /**< Calls the tasks. */
    struct ring queue;   /**< Of `struct task`. */
};

/** Sets up an empty queue. */
void ticks_init(struct ticks *ticks, struct scope *scope);

/** Frees the queue. Ticks still in it never run. */
void ticks_destroy(struct ticks *ticks);

/** Queues a tick. Returns 0, -EINVAL (no function) or -ENOMEM. */
int ticks_add(struct ticks *ticks, struct task task);

/** Runs ticks, newcomers too, until none is left. False if one threw. */
bool ticks_run(struct ticks *ticks);

#endif
