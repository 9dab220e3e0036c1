/** @file
 * Turns Markdown into a page's body, a block at a time. Paragraphs, lists and
 * tables are left for Doxygen; listings and step-throughs are held from it.
 */
#ifndef LOOPBOOK_SITE_BLOCKS_H
#define LOOPBOOK_SITE_BLOCKS_H

#include "site.h"

/** Appends the lines from `first` up to `end`. */
void add_blocks(struct page *page, const struct markdown *markdown,
                size_t first, size_t end);

/** Appends a whole text. */
void add_markdown(struct page *page, const char *source);

/** Appends a section's heading, and lists it in the navigation. */
void add_section(struct page *page, const char *anchor, const char *title);

#endif
