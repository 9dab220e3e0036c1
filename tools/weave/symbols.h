/** @file
 * Cuts a definition out of a source file by its name.
 */
#ifndef LOOPBOOK_WEAVE_SYMBOLS_H
#define LOOPBOOK_WEAVE_SYMBOLS_H

#include "text.h"

#include <stdbool.h>

/**
 * Appends the top-level function, type, variable or macro called `name`, with
 * the comment above it. An enum also answers to its constants. A declaration
 * is taken only if there is no definition. Returns whether there was either.
 */
bool cut_symbol(struct text *listing, const char *source, const char *name);

#endif
