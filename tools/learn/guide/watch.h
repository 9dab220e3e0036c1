/** @file
 * Grades an exercise whenever it is saved.
 */
#ifndef LOOPBOOK_LEARN_WATCH_H
#define LOOPBOOK_LEARN_WATCH_H

#include "catalog.h"

/** Starts at `first`, and returns when the learner quits or has solved all. */
void watch(const struct catalog *catalog, const struct exercise *first);

#endif
