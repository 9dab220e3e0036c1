#ifndef EXERCISE_H
#define EXERCISE_H

#include "heap.h"

/** Counts the entries whose deadline is `now` or earlier. */
size_t count_due(const struct heap *heap, uint64_t now);

#endif
