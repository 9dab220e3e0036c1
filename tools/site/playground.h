/** @file
 * The desks at which a visitor works (the playground, the drill, predictions
 * and incidents), and the links that open a script in the playground.
 */
#ifndef LOOPBOOK_SITE_PLAYGROUND_H
#define LOOPBOOK_SITE_PLAYGROUND_H

#include "site.h"

/** Appends a link that opens `code`, which is from the file at `path`. */
void add_script_link(const struct page *page, struct text *html,
                     const char *code, const char *path, bool is_for_browser);

/**
 * Appends such a link if `explain` can run `code` and it prints something.
 * A chapter's listing then becomes an example too. `path` may be "".
 */
void add_playground_link(const struct page *page, struct text *html,
                         const char *code, const char *path);

/** Copies the engine into the site, if it is built. Every desk needs it. */
void copy_engine(struct site *site);

/** Adds a desk if `file` is a prediction's or an incident's, and says so. */
bool add_exercise_desk(struct page *page, const char *name, const char *file);

/** Publishes the playground, with the examples so far, and the drill. */
void publish_playground(struct site *site);

#endif
