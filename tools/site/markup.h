/** @file
 * Text that stays text in a page.
 */
#ifndef LOOPBOOK_SITE_MARKUP_H
#define LOOPBOOK_SITE_MARKUP_H

#include "text.h"

/** Appends `length` bytes so that HTML takes them as text. */
void add_escaped_bytes(struct text *html, const char *bytes, size_t length);

/** Appends a string so that HTML takes it as text. */
void add_escaped(struct text *html, const char *string);

/** Appends `before`, then a JSON string that is safe inside a `script`. */
void add_json_string(struct text *json, const char *before, const char *string);

#endif
