/** @file
 * Timeouts and intervals, in lists by delay, all served by one loop timer.
 */
#ifndef LOOPBOOK_TIMEOUTS_H
#define LOOPBOOK_TIMEOUTS_H

#include "heap.h"
#include "list.h"
#include "scope.h"
#include "timers.h"

/** The timeouts that have one delay. */
struct timer_list {
    struct list timeouts;    /**< Oldest first, and so soonest first. */
    uint32_t delay;          /**< What they share, in ms. */
    struct heap_node node;   /**< Its place in the heap. */
    struct timer_list *next; /**< The next list in the same bucket. */
};

/**
 * One list for each delay in use: found by delay, and ordered by expiry. Start
 * with all zeros. It owns the lists, but not what is in them.
 */
struct timer_lists {
    struct heap heap;            /**< The lists, by expiry. */
    struct timer_list **buckets; /**< The same lists, hashed by delay. */
    size_t bucket_count;         /**< Never fewer than there are lists. */
};

/** Returns the list for a delay, or NULL if there is none. */
struct timer_list *timer_lists_find(const struct timer_lists *lists,
                                    uint32_t delay);

/** Makes an empty list for a delay that has none. NULL if out of memory. */
struct timer_list *timer_lists_add(struct timer_lists *lists, uint32_t delay,
                                   uint64_t expiry);

/** Returns the link of a list's oldest timeout, or NULL if it is empty. */
struct link *timer_list_oldest(const struct timer_list *list);

/** Frees one list. */
void timer_lists_delete(struct timer_lists *lists, struct timer_list *list);

/** Frees every list, without touching the timeouts in them. */
void timer_lists_destroy(struct timer_lists *lists);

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
    struct snapshot *snapshot; /**< What its task is to see (chapter 19). */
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
