/** @file
 * The two operations on a ::promise_queue. Programs do not include it.
 */
#ifndef LOOPBOOK_PROMISE_QUEUE_H
#define LOOPBOOK_PROMISE_QUEUE_H

#include "process.h"

/** Adds a settled promise that is in no queue. The caller must have kept it. */
static inline void promise_queue_push(struct promise_queue *queue,
                                      struct promise *promise)
{
    promise->job.next = NULL;
    if (queue->first == NULL) {
        queue->first = &promise->job;
    } else {
        queue->last->next = &promise->job;
    }
    queue->last = &promise->job;
}

/** Returns the oldest promise, which the caller must release, or NULL. */
static inline struct promise *promise_queue_shift(struct promise_queue *queue)
{
    struct microtask *job = queue->first;

    if (job == NULL) {
        return NULL;
    }
    queue->first = job->next;
    return CONTAINER_OF(job, struct promise, job);
}

#endif
