/** @file
 * Proves an exercise sound, without reading the file that learners edit.
 */
#ifndef LOOPBOOK_LEARN_PROVE_H
#define LOOPBOOK_LEARN_PROVE_H

#include "catalog.h"

/** Checks the folder, solution, stub and variants. Prints each verdict. */
bool prove(const struct exercise *exercise);

/** The same, but grades only the solution and the stub. */
bool prove_briefly(const struct exercise *exercise);

/** Asks `node` about a question's puzzle, or every version of an incident. */
bool prove_on_node(const struct exercise *exercise, const char *node);

#endif
