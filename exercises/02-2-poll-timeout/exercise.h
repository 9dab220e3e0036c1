#ifndef EXERCISE_H
#define EXERCISE_H

#include <stdint.h>

/** Nanoseconds in a millisecond. */
#define NS_PER_MS UINT64_C(1000000)

/** The deadline of a loop that has no timers. */
#define NO_DEADLINE UINT64_MAX

/** Returns a timeout in ms for poll(). Both arguments are in nanoseconds. */
int timeout_until(uint64_t now, uint64_t deadline);

#endif
