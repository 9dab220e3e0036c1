/** @file
 * Which exercises are solved. It follows from the files; what is stored in the
 * build folder only saves grading them again.
 */
#ifndef LOOPBOOK_LEARN_PROGRESS_H
#define LOOPBOOK_LEARN_PROGRESS_H

#include "catalog.h"
#include "verdict.h"

/** How far the learner has got with an exercise. */
enum standing {
    UNTOUCHED, /**< The file is as shipped. */
    UNGRADED,  /**< It has changed since it was last graded. */
    FAILING,   /**< It was graded as it is now, and failed. */
    SOLVED     /**< It was graded as it is now, and passed. */
};

/** Which exercises the learner means to do. */
enum route {
    EVERYTHING,    /**< All of them, until another route is chosen. */
    ONLY_STEPS,    /**< The build steps. */
    WITHOUT_STEPS, /**< All but those. */
    WITHOUT_C      /**< The incidents, and the predictions of JavaScript. */
};

/** Returns what is known without grading. */
enum standing known_standing(const struct exercise *exercise);

/** Grades if it must, so ::UNGRADED means that it cannot. */
enum standing standing_of(const struct exercise *exercise);

/** Grades the learner's file afresh, and remembers the result. */
struct verdict grade_saved_file(const struct exercise *exercise);

/**
 * Grades as grade() does, but lets a failure stand only if the book's own
 * solution passes here. Otherwise the attempt is not graded.
 */
struct verdict grade_fairly(const struct exercise *exercise,
                            const struct text *attempt);

/** Grades, side by side, the files that have changed since they were graded. */
void grade_changed(const struct catalog *catalog, bool steps_alone);

/** Returns the route that was last chosen. */
enum route chosen_route(void);

/** Records a route. Returns whether it could, and says why if not. */
bool choose_route(enum route route);

/** Whether the chosen route takes in this exercise. */
bool is_on_route(const struct exercise *exercise);

/** Returns how many hints have been asked for. */
int hints_taken(const struct exercise *exercise);

/** Records how many hints have been asked for. */
void set_hints_taken(const struct exercise *exercise, int count);

#endif
