/** @file
 * Chooses the files of each kind of program that a workshop builds.
 */
#ifndef LOOPBOOK_LEARN_PROGRAMS_H
#define LOOPBOOK_LEARN_PROGRAMS_H

#include "catalog.h"
#include "units.h"

/** Adds the files of the workshop's stage, all but its main.c. */
void add_library(struct workshop *workshop);

/** Adds `source` as the exercise's file. It may include headers beside it. */
void add_learners_file(struct workshop *workshop,
                       const struct exercise *exercise, const char *source);

/** Whether that file, once compiled, defines all that it must, and no main().
 */
bool check_names(struct workshop *workshop, const struct exercise *exercise);

/** Builds `source` as the exercise's file, with its checker. */
bool build_attempt(struct workshop *workshop, const struct exercise *exercise,
                   const char *source);

/** Builds the exercise's puzzle.c. */
bool build_puzzle(struct workshop *workshop, const struct exercise *exercise);

/** Compiles the stage and the harness, so that no verdict waits for them. */
bool build_ahead(struct workshop *workshop);

#endif
