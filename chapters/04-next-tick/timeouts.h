/** @file
 * Timeouts, behind `setTimeout`: one of the loop's timers for each.
 */
#ifndef LOOPBOOK_TIMEOUTS_H
#define LOOPBOOK_TIMEOUTS_H

#include "list.h"
#include "scope.h"
#include "timers.h"

/**
 * A timeout that can be cleared. Start with all zeros.
 *
 * The caller owns it, and must neither move nor free it while it is waiting.
 */
struct timeout {
    struct timer timer; /**< Does the waiting. */
    struct task task;   /**< What runs afterwards. */
    struct link owned;  /**< Listed if timeouts_add() allocated it. */
};

/** The timeouts of one runtime. */
struct timeouts {
    struct scope *scope;   /**< Calls the tasks. */
    struct timers *timers; /**< The loop's timers. */
    struct list owned;     /**< The timeouts that are ours to free. */
};

/** Sets up an empty set of timeouts. */
void timeouts_init(struct timeouts *timeouts, struct scope *scope,
                   struct timers *timers);

/** Frees the timeouts that never fired. The loop must not run again. */
void timeouts_destroy(struct timeouts *timeouts);

/** Starts or restarts the caller's timeout. Returns 0, -EINVAL or -ENOMEM. */
int timeout_start(struct timeouts *timeouts, struct timeout *timeout,
                  struct task task, double delay);

/** Cancels a timeout, if it is waiting. */
void timeout_clear(struct timeouts *timeouts, struct timeout *timeout);

/** As timeout_start(), on a timeout that is allocated and freed for you. */
int timeouts_add(struct timeouts *timeouts, struct task task, double delay);

#endif
