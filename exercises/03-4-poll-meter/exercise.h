#ifndef EXERCISE_H
#define EXERCISE_H

#include "loop.h"

/** Measures a loop's poll phases. It starts as all zeros. */
struct meter {
    int polls;          /**< How many have finished. */
    uint64_t total;     /**< The ms that they took. */
    uint64_t entered;   /**< Yours to use. */
    struct hook before; /**< Yours to use. */
    struct hook after;  /**< Yours to use. */
};

/** Starts measuring. Returns 0 or an error. */
int meter_start(struct loop *loop, struct meter *meter);

#endif
