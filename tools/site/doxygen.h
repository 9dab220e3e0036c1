/** @file
 * Runs Doxygen, each time in a folder of its own under the site's `scratch`.
 */
#ifndef LOOPBOOK_SITE_DOXYGEN_H
#define LOOPBOOK_SITE_DOXYGEN_H

#include "site.h"

/** Whether there is a `doxygen` to run. */
bool has_doxygen(void);

/** Gives the run called `run` one more input file. */
void add_doxygen_input(struct site *site, const char *run, const char *name,
                       const struct text *contents);

/** Runs Doxygen on those inputs. Any warning is reported as a problem. */
void run_doxygen(struct site *site, const char *run);

/** Appends the contents of a page that a run made, without Doxygen's shell. */
void load_doxygen_page(struct site *site, struct text *html, const char *run,
                       const char *name);

/** Sets a page aside until publish_drafts(). Its body is Markdown. */
void add_draft(struct page *page);

/** Has Doxygen turn all the drafts into HTML, and publishes them. */
void publish_drafts(struct site *site);

#endif
