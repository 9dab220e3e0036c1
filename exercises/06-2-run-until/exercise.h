#ifndef EXERCISE_H
#define EXERCISE_H

#include "loop.h"

/** Returns 1 once `*done` is true, 0 if it never can be, or an error. */
int run_until(struct loop *loop, const bool *done);

#endif
