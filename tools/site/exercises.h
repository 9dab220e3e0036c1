/** @file
 * What an exercise's page has after its task.
 */
#ifndef LOOPBOOK_SITE_EXERCISES_H
#define LOOPBOOK_SITE_EXERCISES_H

#include "site.h"

/** Adds the file to edit, the hints, the solution, and the ways onward. */
void add_exercise_help(struct page *page, const char *name);

/** Returns the source that answers a build step, or NULL for other kinds. */
const char *find_step_answer(struct site *site, const char *name);

#endif
