/** @file
 * One list for each delay in use: found by delay, and ordered by expiry.
 */
#ifndef LOOPBOOK_TIMER_LISTS_H
#define LOOPBOOK_TIMER_LISTS_H

#include "heap.h"
#include "list.h"

/** The timeouts that have one delay. */
struct timer_list {
    struct list timeouts;    /**< Oldest first, and so soonest first. */
    uint32_t delay;          /**< What they share, in ms. */
    struct heap_node node;   /**< Its place in the heap. */
    struct timer_list *next; /**< The next list in the same bucket. */
};

/** Start with all zeros. It owns the lists, but not what is in them. */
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

#endif
