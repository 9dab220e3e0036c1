/** @file
 * A browser's `setTimeout`. A timeout is a shared object: see objects.h.
 */
#ifndef LOOPBOOK_WEB_TIMEOUTS_H
#define LOOPBOOK_WEB_TIMEOUTS_H

#include "task_queues.h"
#include "timers.h"

/** One call of `setTimeout`. Keep `queued.object` to clear it later. */
struct web_timeout {
    struct browser_task queued; /**< Queued once the wait is over. */
    struct timer timer;         /**< Does the waiting. */
    struct task task;           /**< The script's callback. */
    unsigned depth;             /**< How many timeouts deep it is, from 1. */
};

/** The timeouts of one browser. */
struct web_timeouts {
    struct task_queues *queues; /**< Where the due ones go. */
    struct timers *timers;      /**< Where the others wait. */
    unsigned depth;             /**< That of the running timeout, or 0. */
};

/** Returns the ms that a delay comes to, if set `depth` timeouts deep. */
uint32_t web_delay(double delay, unsigned depth);

/** Returns a timeout on loan, or NULL if there is no function or no memory. */
struct web_timeout *web_timeout_start(struct web_timeouts *timeouts,
                                      struct task task, double delay);

/** `clearTimeout`. A timeout that has run or been cleared is left alone. */
void web_timeout_clear(struct web_timeouts *timeouts,
                       struct web_timeout *timeout);

#endif
