/** @file
 * Ends a scenario that would never end.
 */
#ifndef LOOPBOOK_TIME_LIMITS_H
#define LOOPBOOK_TIME_LIMITS_H

#include <stdbool.h>

/** Which limit was reached. */
enum time_limit {
    LIMIT_OF_WORK,   /**< A second of processor time. */
    LIMIT_OF_WAITING /**< Four seconds with next to none. */
};

/**
 * Starts a thread that watches this one. At a limit it calls `reached`, and
 * then aborts this thread, so that a sanitizer can say where it was. Returns 0
 * or a negative errno.
 */
int time_limits_init(void (*reached)(enum time_limit limit));

/** Gives the next scenario its full allowance. */
void time_limits_restart(void);

/** Sets other lengths for the two limits. */
void time_limits_allow(int work_ms, int wait_ms);

/** Cuts the wait to half a second, for as long as nothing could end it. */
void time_limits_set_hopeless(bool is_hopeless);

/** Lifts the limits, since a sanitizer's report can take a while. */
void time_limits_lift(void);

#endif
