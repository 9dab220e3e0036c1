#ifndef EXERCISE_H
#define EXERCISE_H

#include "loop.h"

/** A long job that can be done a little at a time. */
struct chore {
    /** Does a little. Returns whether there is more to do. */
    bool (*slice)(struct loop *loop, struct chore *chore);
    void *context;    /**< For `slice`. */
    struct hook hook; /**< Yours to set up and use. */
};

/** Arranges for one slice to run in each turn. Returns 0 or an error. */
int chore_start(struct loop *loop, struct chore *chore);

#endif
