/** @file
 * Where the learner is in the book, and where they go next. It follows from
 * which file they saved last.
 */
#ifndef LOOPBOOK_LEARN_BOOKMARK_H
#define LOOPBOOK_LEARN_BOOKMARK_H

#include "catalog.h"
#include "verdict.h"

/** Returns the exercise whose file was edited last, or NULL if none has been.
 */
const struct exercise *last_edited(const struct catalog *catalog);

/**
 * Returns the route's first unsolved exercise after `previous`, going round to
 * the start, or NULL if there is none. With NULL, it looks from the one that
 * was edited last. Warm-ups come last of all, except to one who is doing them.
 */
const struct exercise *next_unsolved(const struct catalog *catalog,
                                     const struct exercise *previous);

/** The same among the build steps, on any route. */
const struct exercise *next_step(const struct catalog *catalog);

/**
 * Adds to a pass where to go on reading, and which exercise is next. Returns
 * whether one is.
 */
bool add_way_on(struct verdict *verdict, const struct catalog *catalog,
                const struct exercise *passed);

/** Prints an offer of the warm-ups, if `next` is about to pass them by. */
void offer_warm_ups(const struct exercise *next);

#endif
