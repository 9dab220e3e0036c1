#ifndef EXERCISE_H
#define EXERCISE_H

#include "runtime.h"

/** Remembers one lookup. */
struct cache {
    /** Begins a lookup, and returns its promise on loan. */
    struct promise *(*look_up)(struct runtime *runtime);
    struct promise *promise; /**< The one remembered, or NULL. */
};

/** Returns the remembered promise on loan, looking up first if need be. */
struct promise *cache_get(struct runtime *runtime, struct cache *cache);

/** Makes the next cache_get() look up afresh. */
void cache_forget(struct cache *cache);

#endif
