/*
 * Your heap: a tree laid out in an array, row by row, in which no entry comes
 * before its parent. README.md, beside this file, has the rules.
 */
#include "heap.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>

/** Every write to the array comes here, so each node knows where it is. */
static void place(struct heap *heap, size_t index, struct heap_entry entry)
{
    heap->entries[index] = entry;
    entry.node->index = (uint32_t)index;
}

/* Any helpers of your own go here, above the functions that call them. */

/** Doubles the array. Returns 0, or -ENOMEM with the heap as it was. */
static int grow(struct heap *heap)
{
    size_t capacity = heap->capacity > 0 ? heap->capacity * 2 : 16;

    if (capacity > UINT32_MAX || capacity > SIZE_MAX / sizeof *heap->entries) {
        return -ENOMEM;
    }
    struct heap_entry *entries =
        realloc(heap->entries, capacity * sizeof *entries);

    if (entries == NULL) {
        return -ENOMEM; /* The old array is still there, and still ours. */
    }
    heap->entries = entries;
    heap->capacity = capacity;
    return 0;
}

int heap_insert(struct heap *heap, struct heap_node *node, uint64_t due)
{
    /* TODO: the heap gains an entry for `node`. */
    return 0;
}

void heap_update(struct heap *heap, struct heap_node *node, uint64_t due)
{
    /* TODO: the node's entry is now due at `due`. */
}

void heap_remove(struct heap *heap, struct heap_node *node)
{
    /* TODO: the heap loses the node's entry. */
}

void heap_destroy(struct heap *heap)
{
    free(heap->entries);
    *heap = (struct heap){0};
}
