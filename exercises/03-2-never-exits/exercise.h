#ifndef EXERCISE_H
#define EXERCISE_H

#include "loop.h"

/** Prints "saved" every `period` ms, using `timer`. Returns 0 or an error. */
int autosave_start(struct loop *loop, struct timer *timer, uint64_t period);

#endif
