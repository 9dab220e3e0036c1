/** @file
 * A line-by-line comparison of two texts.
 */
#ifndef LOOPBOOK_WEAVE_DIFF_H
#define LOOPBOOK_WEAVE_DIFF_H

#include "text.h"

/**
 * Appends the changed lines, marked `-` and `+`, with `context` unchanged
 * lines on each side. `@@ ... @@` stands for what is left out between them.
 */
void add_diff(struct text *diff, const char *before, const char *after,
              size_t context);

#endif
