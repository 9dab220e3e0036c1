/*
 * Every list is kept in two places. A heap orders them by expiry, for the pass.
 * A hash table with chained buckets finds one by its delay, for a timeout that
 * wants to join it. The table grows so as to keep the chains short.
 */
#include "timeouts.h"

#include <stdlib.h>

static struct timer_list *list_at(const struct timer_lists *lists, size_t index)
{
    return CONTAINER_OF(lists->heap.entries[index].node, struct timer_list,
                        node);
}

/** Returns the pointer to a delay's list, or the NULL where it would go. */
static struct timer_list **slot_for(const struct timer_lists *lists,
                                    uint32_t delay)
{
    struct timer_list **slot = &lists->buckets[delay % lists->bucket_count];

    while (*slot != NULL && (*slot)->delay != delay) {
        slot = &(*slot)->next;
    }
    return slot;
}

static bool grow_buckets(struct timer_lists *lists)
{
    /* 7, 29, 117...: never a multiple of 2 or 5, as delays tend to be. */
    size_t count = lists->bucket_count > 0 ? lists->bucket_count * 4 + 1 : 7;
    struct timer_list **buckets = calloc(count, sizeof(struct timer_list *));

    if (buckets == NULL) {
        return false;
    }
    free(lists->buckets);
    lists->buckets = buckets;
    lists->bucket_count = count;
    for (size_t i = 0; i < lists->heap.count; i++) {
        struct timer_list *list = list_at(lists, i);

        list->next = NULL;
        *slot_for(lists, list->delay) = list;
    }
    return true;
}

struct timer_list *timer_lists_find(const struct timer_lists *lists,
                                    uint32_t delay)
{
    return lists->bucket_count > 0 ? *slot_for(lists, delay) : NULL;
}

struct timer_list *timer_lists_add(struct timer_lists *lists, uint32_t delay,
                                   uint64_t expiry)
{
    if (lists->heap.count == lists->bucket_count && !grow_buckets(lists)) {
        return NULL;
    }
    struct timer_list *list = calloc(1, sizeof *list);

    if (list == NULL || heap_insert(&lists->heap, &list->node, expiry) < 0) {
        free(list);
        return NULL;
    }
    list_init(&list->timeouts);
    list->delay = delay;
    *slot_for(lists, delay) = list;
    return list;
}

struct link *timer_list_oldest(const struct timer_list *list)
{
    return list_first(&list->timeouts);
}

void timer_lists_delete(struct timer_lists *lists, struct timer_list *list)
{
    *slot_for(lists, list->delay) = list->next;
    heap_remove(&lists->heap, &list->node);
    free(list);
}

void timer_lists_destroy(struct timer_lists *lists)
{
    for (size_t i = 0; i < lists->heap.count; i++) {
        free(list_at(lists, i));
    }
    heap_destroy(&lists->heap);
    free(lists->buckets);
    *lists = (struct timer_lists){0};
}
