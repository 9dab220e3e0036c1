/** @file
 * Timeouts and intervals, in lists by delay, all served by one loop timer.
 */
#ifndef LOOPBOOK_TIMEOUTS_H
#define LOOPBOOK_TIMEOUTS_H

#include "scope.h"
#include "timer_lists.h"
#include "timers.h"

/**
 * A timeout or an interval. Start with all zeros.
 *
 * The caller owns it, and must neither move nor free it while it is waiting.
 * An interval is waiting until it is cleared.
 */
struct timeout {
    struct link link;  /**< Its place in its list, while it is waiting. */
    struct task task;  /**< What runs. Its `run` is NULL once cleared. */
    uint64_t start;    /**< When it began to wait. */
    uint32_t delay;    /**< How long it waits. */
    bool repeats;      /**< Whether it is an interval. */
    bool unreferenced; /**< Whether the loop may end without it. */
    struct link owned; /**< Listed if timeouts_add() allocated it. */
};

/** What a pass is working on. Whoever removes one of these sets it to NULL. */
struct lists_pass {
    struct timer_list *list; /**< The list that is running. */
    struct timeout *timeout; /**< The timeout that was judged due. */
    struct timeout *beating; /**< The same, if it is an interval in mid-beat. */
    uint64_t beat_start;     /**< When that beat began. */
};

/** The timeouts of one runtime. */
struct timeouts {
    struct scope *scope;      /**< Calls the tasks. */
    struct timers *timers;    /**< The loop's timers. */
    struct timer timer;       /**< The only one of them that we use. */
    uint64_t next_expiry;     /**< What it is set for. */
    size_t referenced;        /**< Waiting timeouts that keep it referenced. */
    struct timer_lists lists; /**< Where timeouts wait. */
    struct lists_pass pass;   /**< All NULL between passes. */
    struct list owned;        /**< The timeouts that are ours to free. */
};

/** Sets up an empty set of timeouts. */
void timeouts_init(struct timeouts *timeouts, struct scope *scope,
                   struct timers *timers);

/** Frees the timeouts that never fired. The loop must not run again. */
void timeouts_destroy(struct timeouts *timeouts);

/** Starts or restarts the caller's timeout. Returns 0, -EINVAL or -ENOMEM. */
int timeout_start(struct timeouts *timeouts, struct timeout *timeout,
                  struct task task, double delay);

/** `setInterval`: as timeout_start(), but it repeats until it is cleared. */
int interval_start(struct timeouts *timeouts, struct timeout *interval,
                   struct task task, double delay);

/** `clearTimeout` and `clearInterval`. Clearing twice is harmless. */
void timeout_clear(struct timeouts *timeouts, struct timeout *timeout);

/**
 * `timeout.refresh()`: begins the same wait afresh. It revives a timeout that
 * has fired, but not one that was cleared. Returns 0 or -ENOMEM.
 */
int timeout_refresh(struct timeouts *timeouts, struct timeout *timeout);

/** `timeout.ref()` and `timeout.unref()`. */
void timeout_set_ref(struct timeouts *timeouts, struct timeout *timeout,
                     bool referenced);

/** `timeout.hasRef()`. Firing and clearing do not change the answer. */
static inline bool timeout_has_ref(const struct timeout *timeout)
{
    return !timeout->unreferenced;
}

/** As timeout_start(), on a timeout that is allocated and freed for you. */
int timeouts_add(struct timeouts *timeouts, struct task task, double delay);

/** Puts an interval in mid-beat back in its list. For the runtime alone. */
void timeouts_end_beat(struct timeouts *timeouts);

#endif
