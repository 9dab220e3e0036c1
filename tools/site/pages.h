/** @file
 * Links between pages, and the shell that goes round each.
 */
#ifndef LOOPBOOK_SITE_PAGES_H
#define LOOPBOOK_SITE_PAGES_H

#include "site.h"

/** The front page of the finished library's reference. */
#define REFERENCE_PAGE "reference/index.html"

/** The playground's page. */
#define PLAYGROUND_PAGE "playground.html"

/** The drill's page. */
#define DRILL_PAGE "drill.html"

/** Returns an empty page. */
struct page *page_new(struct site *site, const char *path, const char *title,
                      int chapter);

/** Writes the page, whose body is HTML by now, in its shell, and frees it. */
void page_publish(struct page *page);

/** Appends the address, from this page, of a path from the site's root. */
void add_address(const struct page *page, struct text *html, const char *path);

/** Appends the address of a project file's page, and sees that it is made. */
void add_file_address(const struct page *page, struct text *html,
                      const char *path);

/** Appends a link to a project file's page. */
void add_file_link(const struct page *page, struct text *html, const char *path,
                   const char *label);

/** Appends the address for the target of a Markdown link. */
void add_target_address(const struct page *page, struct text *html,
                        const char *target);

/** Appends the path that a project file's page has in the site. */
void add_page_path(struct text *page_path, const char *path);

/** Whether a file goes into the site as it is. */
bool is_image(const char *path);

/** Returns the title of a part of the book. */
const char *part_title(const struct site *site, const struct part *part);

/** Whether a part is a `#` heading, which stands over several chapters. */
bool is_divider(const struct site *site, const struct part *part);

/** Appends a link for the foot of a page. `address` is HTML already. */
void add_turn(struct text *html, const char *relation, const char *address,
              const char *title);

#endif
