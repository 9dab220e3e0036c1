#ifndef EXERCISE_H
#define EXERCISE_H

#include "combinators.h"
#include "runtime.h"

/** The reason for a rejection when the time is up. */
#define TOO_LATE error_value("too late")

/** Follows `promise` for at most `ms`. Returns NULL if out of memory. */
struct promise *with_deadline(struct runtime *runtime, struct promise *promise,
                              double ms);

#endif
