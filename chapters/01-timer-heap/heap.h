/** @file
 * A min-heap of deadlines, in which equal deadlines keep their arrival order.
 */
#ifndef LOOPBOOK_HEAP_H
#define LOOPBOOK_HEAP_H

#include <stddef.h>
#include <stdint.h>

/** Embed one in whatever the heap is to hold. */
struct heap_node {
    uint32_t index; /**< Where its entry is, so that removal need not search. */
};

/** The keys live in the array, so that comparing two follows no pointer. */
struct heap_entry {
    uint64_t due;           /**< The deadline. */
    uint64_t sequence;      /**< Breaks ties: the lower came first. */
    struct heap_node *node; /**< Whose deadline it is. */
};

/** Start with all zeros. It owns the array, but not the nodes. */
struct heap {
    struct heap_entry *entries; /**< No entry comes before its parent. */
    size_t count;               /**< Entries in use. */
    size_t capacity;            /**< Entries allocated. */
    uint64_t next_sequence;     /**< Goes to the next arrival. */
};

/** Returns the earliest entry, or NULL. It lasts until the heap changes. */
static inline const struct heap_entry *heap_first(const struct heap *heap)
{
    return heap->count > 0 ? &heap->entries[0] : NULL;
}

/** Adds a node that is not in the heap. Returns 0 or -ENOMEM. */
int heap_insert(struct heap *heap, struct heap_node *node, uint64_t due);

/** Gives a node in the heap a new deadline. It counts as a new arrival. */
void heap_update(struct heap *heap, struct heap_node *node, uint64_t due);

/** Takes out a node that is in the heap. */
void heap_remove(struct heap *heap, struct heap_node *node);

/** Frees the array. */
void heap_destroy(struct heap *heap);

#endif
