/** @file
 * Makes a paragraph of Markdown safe for Doxygen, which would otherwise take
 * `%`, `@` and `--` as commands and knows nothing of the site's links.
 */
#ifndef LOOPBOOK_SITE_PROSE_H
#define LOOPBOOK_SITE_PROSE_H

#include "site.h"

/** Keeps `html` from Doxygen: the body gets a word that stands for it. */
void hold(struct page *page, const char *html);

/** As hold(), for HTML that must not be inside a paragraph. */
void hold_block(struct page *page, const char *html);

/** Makes the body Doxygen's `html`, with everything that was held put back. */
void restore_held(struct page *page, const char *html);

/** Appends a paragraph to the body. */
void add_prose(struct page *page, const char *markdown);

/** Appends a line of Markdown as finished HTML. */
void add_prose_html(struct page *page, struct text *html, const char *markdown);

#endif
