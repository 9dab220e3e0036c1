/** @file
 * The directives that show what a program prints. Each takes the words after
 * its name, ending with NULL, and otherwise acts as write_block() does.
 */
#ifndef LOOPBOOK_WEAVE_OUTPUTS_H
#define LOOPBOOK_WEAVE_OUTPUTS_H

#include "page.h"

/** Runs a program, and shows the command with all or part of its output. */
bool write_run(struct page *page, char **words, struct text *block);

/** Shows each order that was recorded for a JavaScript sample. */
bool write_node(struct page *page, char **words, struct text *block);

/** Checks that a program gives a trace, and says how to see it. */
bool write_step(struct page *page, char **words, struct text *block);

#endif
