/** @file
 * Runs the chapters' programs and the recorded puzzles on the learner's loop.
 */
#ifndef LOOPBOOK_LEARN_TRIALS_H
#define LOOPBOOK_LEARN_TRIALS_H

#include "own_files.h"

/** One thing to run, whose right output is known. */
struct trial {
    const char *stage;  /**< A chapter, or the finished library for a puzzle. */
    const char *puzzle; /**< Its path, or NULL for the chapter's program. */
};

/** How the puzzles went. */
struct tally {
    size_t agreed;        /**< How many printed what Node does. */
    size_t tried;         /**< Fewer than all, after one that hangs. */
    const char *smallest; /**< The first that did not agree, or NULL. */
};

/** Returns the paths of the recorded puzzles, smallest first. */
struct strings list_puzzles(void);

/** Runs them all on the `explain` that was built in the workshop. */
struct tally try_puzzles(struct workshop *workshop,
                         const struct strings *puzzles);

/** Builds and runs one trial. A pass quotes what a chapter's program printed.
 */
struct verdict try_once(const struct own_loop *loop, struct trial trial,
                        enum scrutiny scrutiny);

/** Adds to a trial's failure the pieces without which it would pass. */
void name_suspects(struct own_loop *loop, struct trial trial,
                   struct verdict *failure);

/**
 * If `step` has passed, and ends or completes its chapter's steps, runs that
 * chapter's program on the learner's loop and adds what it did to the verdict.
 */
void run_finished_chapter(const struct catalog *catalog,
                          const struct exercise *step, struct verdict *verdict);

#endif
