#ifndef EXERCISE_H
#define EXERCISE_H

#include "loop.h"

/** Runs for at most `limit` ms. Returns 1 if work is left, 0, or an error. */
int run_for(struct loop *loop, uint64_t limit);

#endif
