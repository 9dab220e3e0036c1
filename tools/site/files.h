/** @file
 * A page for each project file that the book links to, so that the site needs
 * nothing outside its own folder.
 */
#ifndef LOOPBOOK_SITE_FILES_H
#define LOOPBOOK_SITE_FILES_H

#include "site.h"

/** Makes the pages that are `wanted`, and those that these want in turn. */
void make_file_pages(struct site *site);

#endif
