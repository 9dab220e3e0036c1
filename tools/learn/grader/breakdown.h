/** @file
 * Stops a program on the learner's loop that hangs, and says in plain words how
 * one broke down.
 */
#ifndef LOOPBOOK_LEARN_BREAKDOWN_H
#define LOOPBOOK_LEARN_BREAKDOWN_H

#include "workshop.h"

/** How long a program may go on. On the simulated clock, most need 10 ms. */
enum patience {
    HASTY,   /**< About 0.3 s of work, or of waiting. */
    PATIENT, /**< A second of work, or four of waiting. */
    TIRELESS /**< Eight seconds of work, or four of waiting. */
};

/** Adds the files that hold the workshop's program to those limits. */
void add_watchdog(struct workshop *workshop, enum patience patience);

/** Runs that program, in the workshop's folder unless `options` has one. */
bool run_watched(struct workshop *workshop, struct child *child,
                 const char *const arguments[], enum scrutiny scrutiny,
                 struct child_options options);

/** Whether it was stopped at a limit. */
bool has_hung(const struct child *child);

/** Whether it crashed or hung. If so, says how. */
bool explain_breakdown(struct verdict *verdict, const struct child *child);

/** Returns how much of its standard error it wrote before it broke down. */
size_t length_before_breakdown(const struct child *child);

#endif
