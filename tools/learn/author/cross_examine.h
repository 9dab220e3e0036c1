/** @file
 * Proves that a step's witnesses tell right answers from wrong ones.
 */
#ifndef LOOPBOOK_LEARN_CROSS_EXAMINE_H
#define LOOPBOOK_LEARN_CROSS_EXAMINE_H

#include "catalog.h"

/** Checks that a step has witnesses, and that their files are in order. */
bool prove_witness_files(const struct exercise *step);

/**
 * Also runs them on the solution, the stub and each variant, and prints which
 * wrong answers each catches. Any exercise that is no step passes.
 */
bool cross_examine(const struct exercise *step);

#endif
