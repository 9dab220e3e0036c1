/** @file
 * Which exercises are solved. It follows from the files; what is stored in the
 * build folder only saves grading them again.
 */
#ifndef LOOPBOOK_LEARN_PROGRESS_H
#define LOOPBOOK_LEARN_PROGRESS_H

#include "catalog.h"
#include "verdict.h"

#include <stdint.h>

/** How far the learner has got with an exercise. */
enum standing {
    UNTOUCHED, /**< The file is as shipped. */
    UNGRADED,  /**< It has changed since it was last graded. */
    FAILING,   /**< It was graded as it is now, and failed. */
    SOLVED     /**< It was graded as it is now, and passed. */
};

/** Returns what is known without grading. */
enum standing known_standing(const struct exercise *exercise);

/** Grades if it must, so never returns ::UNGRADED. */
enum standing standing_of(const struct exercise *exercise);

/** Grades the learner's file afresh, and remembers the result. */
struct verdict grade_saved_file(const struct exercise *exercise);

/**
 * Whether the book's own solution fails, as it may once the chapters have been
 * edited. One that passes is graded only once for each build of the library.
 */
bool solution_fails(const struct exercise *exercise);

/** Counts the solved exercises. */
size_t count_solved(const struct catalog *catalog);

/**
 * Returns the first unsolved exercise after `previous`, going round to the
 * start, or NULL if there is none. `previous` may be NULL.
 */
const struct exercise *next_unsolved(const struct catalog *catalog,
                                     const struct exercise *previous);

/** Returns a number that changes when the file does, or 0 if it is unreadable.
 */
uint64_t file_fingerprint(const char *path);

/** Returns how many hints have been asked for. */
int hints_taken(const struct exercise *exercise);

/** Records how many hints have been asked for. */
void set_hints_taken(const struct exercise *exercise, int count);

#endif
