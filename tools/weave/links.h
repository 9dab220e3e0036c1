/** @file
 * Finds dead links, anchors and images.
 */
#ifndef LOOPBOOK_WEAVE_LINKS_H
#define LOOPBOOK_WEAVE_LINKS_H

#include "page.h"

/** Complains of each. Links with a scheme, such as `https:`, are not tried. */
void check_links(struct page *page);

#endif
