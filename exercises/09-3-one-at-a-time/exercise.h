#ifndef EXERCISE_H
#define EXERCISE_H

#include "promise.h"

/** Jobs that take turns. It starts as all zeros. */
struct line {
    struct promise *last; /**< Yours to use. */
};

/** Adds a job. Returns a promise of its outcome, or NULL if out of memory. */
struct promise *line_join(struct promises *promises, struct line *line,
                          struct handler job);

/** Frees what the line holds. Jobs that have joined it still run. */
void line_leave(struct line *line);

#endif
