/** @file
 * Says in plain words why a program ended early.
 */
#ifndef LOOPBOOK_LEARN_DIAGNOSIS_H
#define LOOPBOOK_LEARN_DIAGNOSIS_H

#include "child.h"
#include "verdict.h"

/** Adds the cause. `runaway` is the harness's word for a limit, or empty. */
void diagnose(struct verdict *verdict, const struct child *child,
              const char *runaway);

/** Quotes the line of the learner's `source` that was running, if one was. */
void diagnose_source(struct verdict *verdict, const struct child *child,
                     const char *source);

/** Whether `text` has a number that memory holds only before it is set. */
bool shows_unset_memory(const char *text);

/** Whether a sanitizer's report has that, or another sign of such memory. */
bool crashed_on_unset_memory(const char *report);

/** Adds a note on where to look for memory that was never set. */
void explain_unset_memory(struct verdict *verdict);

/** Returns how much of `errors` comes before any sanitizer's report. */
size_t length_before_report(const char *errors);

#endif
