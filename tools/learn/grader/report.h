/** @file
 * What the harness tells the grader, in a file of the workshop.
 *
 * The learner's code can write to that file too. So the harness is handed a
 * secret seal for each check, and one for the end, and gives each up only when
 * it is earned.
 */
#ifndef LOOPBOOK_LEARN_REPORT_H
#define LOOPBOOK_LEARN_REPORT_H

#include "workshop.h"

/** The harness's last word on each subject; empty where it had none. */
struct report {
    char *check;     /**< The scenario that it had reached, as "2 of 5". */
    char *rule;      /**< That scenario's rule. */
    char *story;     /**< Its story. */
    char *program;   /**< What it last gave to show_program(). */
    char *expected;  /**< What it expected. */
    char *got;       /**< What came instead. */
    char *compare;   /**< Not empty if those are texts to compare. */
    char *runaway;   /**< Its word for a limit that was reached. */
    int example;     /**< The first scenario to show the example, or 0. */
    int sealed;      /**< How many scenarios it has vouched for. */
    bool mismatched; /**< Whether an expectation was not met. */
    bool finished;   /**< Whether it has vouched for having run them all. */
};

/** Makes new seals, and leaves them in the folder for the harness to take. */
bool issue_seals(struct workshop *workshop, struct strings *seals);

/** Reads the report of a run that had these `seals`, which may be none. */
struct report report_read(const struct workshop *workshop,
                          const struct strings *seals);

/** Frees a report. */
void report_free(struct report *report);

#endif
