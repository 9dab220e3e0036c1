#ifndef EXERCISE_H
#define EXERCISE_H

#include "async.h"
#include "combinators.h"
#include "runtime.h"

/** The highest limit. */
#define MOST_AT_ONCE 8

/** Some numbered jobs. It lasts until they are all over. */
struct batch {
    /** Begins a job, and returns its promise on loan. */
    struct promise *(*start)(struct runtime *runtime, size_t number);
    size_t count; /**< How many jobs there are. */
    size_t limit; /**< How many may be in progress: 1 to MOST_AT_ONCE. */
    size_t next;  /**< Yours to use. It starts as 0. */
};

/** Runs the jobs. Returns a promise of them all, or NULL if out of memory. */
struct promise *run_batch(struct runtime *runtime, struct batch *batch);

#endif
