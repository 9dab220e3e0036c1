/** @file
 * Which of the files that an answer includes are its own, and which it may not
 * include at all. `answer` is the path of the learner's file.
 */
#ifndef LOOPBOOK_LEARN_OWNERSHIP_H
#define LOOPBOOK_LEARN_OWNERSHIP_H

#include "string_list.h"

/** Whether the learner put `path` in their exercises/, and the book did not. */
bool is_own_file(const char *answer, const char *path);

/** Returns the first of `paths` that would do the answer's work, or NULL. */
const char *borrowed_file(const char *answer, const struct strings *paths);

#endif
