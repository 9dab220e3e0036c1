/*
 * A pass over the timer lists runs the timeouts that are due.
 */
#include "timeouts_parts.h"

/** Returns the first list in the heap if it has expired, or else NULL. */
static struct timer_list *first_expired(struct timeouts *timeouts, uint64_t now)
{
    const struct heap_entry *first = heap_first(&timeouts->lists.heap);

    if (first == NULL || first->due > now) {
        return NULL;
    }
    return CONTAINER_OF(first->node, struct timer_list, node);
}

/** Returns a list's oldest timeout, or NULL if the list is empty. */
static struct timeout *oldest_in(const struct timer_list *list)
{
    struct link *link = timer_list_oldest(list);

    return link != NULL ? CONTAINER_OF(link, struct timeout, link) : NULL;
}

/** Gives a list a new expiry. */
static void postpone(struct timeouts *timeouts, struct timer_list *list,
                     uint64_t expiry)
{
    heap_update(&timeouts->lists.heap, &list->node, expiry);
}

bool timeouts_run_lists(struct timeouts *timeouts, uint64_t now)
{
    /* TODO */
    return true;
}
