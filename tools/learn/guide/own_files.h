/** @file
 * Which of the learner's saved files make up their loop.
 */
#ifndef LOOPBOOK_LEARN_OWN_FILES_H
#define LOOPBOOK_LEARN_OWN_FILES_H

#include "own_loop.h"

/** Takes the steps that are known to pass, in the book's order. */
struct own_loop own_loop_known(const struct catalog *catalog);

/** The same, after grading the steps that have changed. */
struct own_loop own_loop_gather(const struct catalog *catalog);

/** Puts a step's file in the loop as it is now, passing or not. */
void own_loop_take(struct own_loop *loop, const struct exercise *step);

/** Says which edited files are not in the loop, since they have not passed. */
void warn_of_absences(const struct catalog *catalog,
                      const struct own_loop *loop);

#endif
