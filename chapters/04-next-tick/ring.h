/** @file
 * A first-in first-out queue in an array that wraps round and grows.
 */
#ifndef LOOPBOOK_RING_H
#define LOOPBOOK_RING_H

#include <stddef.h>

/** Set `item_size` and leave the rest zero. */
struct ring {
    size_t item_size; /**< The bytes in one item. */
    char *items;      /**< The array, which the ring owns. */
    size_t capacity;  /**< Items allocated: zero or a power of two. */
    size_t head;      /**< The index of the oldest item. */
    size_t count;     /**< Items in use. */
};

/** Doubles a full ring. Returns 0, or -ENOMEM with the ring as it was. */
int ring_grow(struct ring *ring);

/** Frees the array and empties the ring. */
void ring_destroy(struct ring *ring);

/** Returns an item by age; 0 is the oldest. The next push may move it. */
static inline void *ring_at(const struct ring *ring, size_t position)
{
    size_t index = (ring->head + position) & (ring->capacity - 1);

    return ring->items + index * ring->item_size;
}

/** Adds an item for the caller to fill in. Returns NULL if out of memory. */
static inline void *ring_push(struct ring *ring)
{
    if (ring->count == ring->capacity && ring_grow(ring) < 0) {
        return NULL;
    }
    return ring_at(ring, ring->count++);
}

/** Removes the oldest item and returns it. The next push may overwrite it. */
static inline void *ring_shift(struct ring *ring)
{
    void *oldest = ring_at(ring, 0);

    ring->head = (ring->head + 1) & (ring->capacity - 1);
    ring->count--;
    return oldest;
}

#endif
