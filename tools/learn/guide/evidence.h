/** @file
 * A verdict as the learner sees it: a step's begins with its witnesses.
 */
#ifndef LOOPBOOK_LEARN_EVIDENCE_H
#define LOOPBOOK_LEARN_EVIDENCE_H

#include "witnesses.h"

/**
 * Grades as grade_saved_file() does. Meanwhile it runs a step's witnesses on
 * that file as it is, with the learner's other passing files. Only the checks
 * decide whether it passes.
 */
struct verdict grade_with_evidence(const struct catalog *catalog,
                                   const struct exercise *exercise);

/** Appends a witness that disagrees: its program, both outputs and its rule. */
void add_disagreement(struct text *text, const struct witness *witness);

#endif
