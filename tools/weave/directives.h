/** @file
 * What each directive writes. README.md describes them.
 */
#ifndef LOOPBOOK_WEAVE_DIRECTIVES_H
#define LOOPBOOK_WEAVE_DIRECTIVES_H

#include "page.h"

/**
 * Appends the block for the directive at the page's current line. `words` are
 * from parse_directive(). Complains and returns false if it cannot.
 */
bool write_block(struct page *page, const struct strings *words,
                 struct text *block);

/** Appends `code` in a fence that nothing inside it can close. */
void add_fence(struct text *block, const char *language, const char *code);

#endif
