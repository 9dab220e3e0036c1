/** @file
 * Hashes, and a table that remembers a number for each.
 */
#ifndef LOOPBOOK_FINGERPRINTS_H
#define LOOPBOOK_FINGERPRINTS_H

#include <stddef.h>
#include <stdint.h>

/** Stirs `value` into `hash`. The order of stirring matters. */
static inline uint64_t mix(uint64_t hash, uint64_t value)
{
    hash = (hash + 1) * 0x9e3779b97f4a7c15U ^ value;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93U;
    return hash ^ hash >> 32;
}

/** Stirs in a string, which may be NULL. */
uint64_t mix_text(uint64_t hash, const char *text);

/** One slot of the table. */
struct fingerprint {
    uint64_t hash; /**< What was seen. */
    uint64_t best; /**< One more than its highest score; 0 in an empty slot. */
};

/** A hash table. Start with all zeros. */
struct fingerprints {
    struct fingerprint *slots; /**< The array, which the table owns. */
    size_t capacity;           /**< Its length: zero or a power of two. */
    size_t count;              /**< Slots in use. */
};

/**
 * Records a score for a hash. Returns 1 if the hash is new or the score beats
 * its best, 0 if not, or -ENOMEM.
 */
int fingerprints_improve(struct fingerprints *table, uint64_t hash,
                         unsigned score);

/** Frees the array. */
void fingerprints_destroy(struct fingerprints *table);

#endif
