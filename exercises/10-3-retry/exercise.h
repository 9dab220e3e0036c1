#ifndef EXERCISE_H
#define EXERCISE_H

#include "async.h"
#include "sleep.h"

/** The arguments of one call. */
struct retry_locals {
    /** Begins an attempt, and returns its promise on loan. */
    struct promise *(*attempt)(struct runtime *runtime, void *context);
    void *context; /**< Passed to `attempt`. */
    int tries;     /**< How many attempts are allowed; at least 1. */
    double pause;  /**< The ms to wait after the first failure. */
};

/** Makes attempts until one succeeds, or the tries are used up. */
extern const struct async_function retry;

#endif
