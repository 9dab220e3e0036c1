/** @file
 * A private folder in which one program is compiled, linked and run.
 */
#ifndef LOOPBOOK_LEARN_WORKSHOP_H
#define LOOPBOOK_LEARN_WORKSHOP_H

#include "catalog.h"
#include "child.h"
#include "verdict.h"

/** Start with workshop_open(), end with workshop_close(). */
struct workshop {
    const struct exercise *exercise; /**< Whose program it is. */
    struct verdict *verdict;         /**< Told whenever a step fails. */
    char *folder;                    /**< Removed at the end. */
    struct text warnings;            /**< What the compiler said. */
};

/** Makes the folder. Returns whether it could. */
bool workshop_open(struct workshop *workshop, const struct exercise *exercise,
                   struct verdict *verdict);

/** Builds `source` with the exercise's checker. Returns whether it could. */
bool workshop_build_attempt(struct workshop *workshop, const char *source);

/** Builds the exercise's puzzle.c. Returns whether it could. */
bool workshop_build_puzzle(struct workshop *workshop);

/**
 * Runs what was built, in the folder, with up to two arguments. Returns whether
 * it could be started.
 */
bool workshop_run(struct workshop *workshop, struct child *child,
                  const char *first, const char *second);

/** Removes the folder. */
void workshop_close(struct workshop *workshop);

#endif
