/** @file
 * Records a program's traces for a step-through. Each goes into the page as a
 * table, which is what the script plays and what is shown without one.
 */
#ifndef LOOPBOOK_SITE_TRACES_H
#define LOOPBOOK_SITE_TRACES_H

#include "site.h"

/** `command` is a program in the `bin` folder, its arguments, and NULL. */
void add_step_through(struct page *page, char **command);

#endif
