#ifndef EXERCISE_H
#define EXERCISE_H

#include "loop.h"

/** Something to wait for. It starts as all zeros, and opens only once. */
struct latch {
    bool open;    /**< Whether it has happened. */
    bool waiting; /**< Yours to use. */
};

/** Opens the latch. It may be called from a callback, or outside any run. */
void latch_open(struct loop *loop, struct latch *latch);

/** Runs the loop until the latch is open or the work runs out. 0 or an error.
 */
int latch_wait(struct loop *loop, struct latch *latch);

#endif
