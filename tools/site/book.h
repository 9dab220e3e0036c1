/** @file
 * Splits book.md into a front page and a page for each `##` heading.
 */
#ifndef LOOPBOOK_SITE_BOOK_H
#define LOOPBOOK_SITE_BOOK_H

#include "site.h"

/** Fills the site's `book` and `parts`. Reports and returns false if it can't.
 */
bool read_book(struct site *site);

/** Frees them. */
void free_book(struct site *site);

/** Drafts a page for each part. */
void draft_book(struct site *site);

#endif
