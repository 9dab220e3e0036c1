/** @file
 * The verdict on a typed answer to a question.
 */
#ifndef LOOPBOOK_LEARN_ANSWER_H
#define LOOPBOOK_LEARN_ANSWER_H

#include "verdict.h"

/** Grades a typed answer against the solution's, without giving that away. */
void answer_grade(struct verdict *verdict, const char *typed,
                  const char *solution);

#endif
