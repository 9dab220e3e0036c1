/** @file
 * Ends a scenario that would never end. The signal tells the grader why:
 * SIGPROF after a second of work, SIGVTALRM after four seconds of none.
 */
#ifndef LOOPBOOK_TIME_LIMITS_H
#define LOOPBOOK_TIME_LIMITS_H

/** Prepares the limits. Returns 0 or a negative errno. */
int time_limits_init(void);

/** Gives the next scenario its full allowance. */
void time_limits_restart(void);

/** Lifts the limits, since a sanitizer's report can take a while. */
void time_limits_lift(void);

#endif
