#ifndef EXERCISE_H
#define EXERCISE_H

#include "explore.h"

#include <limits.h>

/** No budget up to the limit gives a second order. */
#define UNBROKEN INT_MAX

/**
 * Returns the smallest budget that gives a program a second order, UNBROKEN, or
 * a negative error. `limit` is from 0 to 1000.
 */
int breaking_point(struct program program, int limit, size_t most_schedules);

#endif
