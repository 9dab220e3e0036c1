/** @file
 * Runs the compiler on one unit. In a class, it is confined for a student's.
 */
#ifndef LOOPBOOK_LEARN_COMPILER_H
#define LOOPBOOK_LEARN_COMPILER_H

#include "units.h"

/** Why a unit was not compiled. Start with `{0}`, end with setback_free(). */
struct setback {
    struct text complaints; /**< What the compiler said. */
    struct text borrowed;   /**< A file that the answer may not include. */
};

/** Returns a digest of the unit's source, and of how it is compiled. */
uint64_t digest_source(const struct workshop *workshop,
                       const struct unit *unit);

/** Returns the whole paths in which its quoted headers are sought, in order. */
struct strings include_folders(const struct workshop *workshop,
                               const struct unit *unit);

/** Asks the preprocessor for the unit's `includes`. */
bool compiler_survey(struct workshop *workshop, struct unit *unit,
                     struct setback *setback);

/** Compiles its prelude and source, and stores the object under its key. */
bool compiler_compile(struct workshop *workshop, const struct unit *unit,
                      struct setback *setback);

/** Frees a setback, and leaves it empty and usable. */
void setback_free(struct setback *setback);

#endif
