/** @file
 * Watches for promises that are rejected with nobody to hear of it.
 */
#ifndef LOOPBOOK_REJECTIONS_H
#define LOOPBOOK_REJECTIONS_H

#include "process.h"
#include "promise.h"

/**
 * A queue that keeps settled promises. These have no further use for their
 * `job`, so it serves as the link, and joining cannot fail.
 */
struct promise_queue {
    struct microtask *first; /**< The oldest, or NULL. */
    struct microtask *last;  /**< The newest, if there is a first. */
};

/** What is to be reported at the end of the current drain. */
struct rejections {
    struct process *process;       /**< Emits the events. */
    struct promise_queue suspects; /**< Had no handler when rejected. */
    struct promise_queue redeemed; /**< Were reported, and then got one. */
};

/** Starts to watch `promises`, which frees whatever is left in the queues. */
void rejections_init(struct rejections *rejections, struct process *process,
                     struct promises *promises);

/** Whether there may be anything to report. */
static inline bool rejections_waiting(const struct rejections *rejections)
{
    return rejections->suspects.first != NULL ||
           rejections->redeemed.first != NULL;
}

/** Reports late handlers, then unhandled rejections. False after a throw. */
bool rejections_report(struct rejections *rejections);

#endif
