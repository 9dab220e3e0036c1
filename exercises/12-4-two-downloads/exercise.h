#ifndef EXERCISE_H
#define EXERCISE_H

#include "runtime.h"

/** Shows two results in order. Returns its promise, or NULL for no memory. */
struct promise *show_both(struct runtime *runtime, struct promise *first,
                          struct promise *second);

/** Prints a prefix, a text and the time. The checker provides it. */
void show(struct runtime *caller, const char *prefix, struct value text);

#endif
