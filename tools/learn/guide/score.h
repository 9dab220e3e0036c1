/** @file
 * The score: how many witnesses come out right on the learner's own files.
 */
#ifndef LOOPBOOK_LEARN_SCORE_H
#define LOOPBOOK_LEARN_SCORE_H

#include "own_loop.h"
#include "witnesses.h"

/**
 * Returns every step's witnesses, each with `testimony.passed` set if it is
 * won. `loop` holds the passing files. One that fails is tried as it is, and
 * one that is untouched wins nothing.
 */
struct witnesses take_score(const struct catalog *catalog,
                            const struct own_loop *loop);

/** Counts those of a step that are won; or with NULL, of all steps. */
size_t count_won(const struct witnesses *score, const struct exercise *step);

/** Prints the score, and what the next step will win. */
void show_score(const struct catalog *catalog, const struct witnesses *score);

/**
 * If a witness disagrees though its step has passed, prints that one. Returns
 * whether there was one.
 */
bool show_lost_witness(const struct own_loop *loop,
                       const struct witnesses *score);

#endif
