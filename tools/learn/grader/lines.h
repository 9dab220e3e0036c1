/** @file
 * Reading a string a line at a time.
 */
#ifndef LOOPBOOK_LEARN_LINES_H
#define LOOPBOOK_LEARN_LINES_H

#include "text.h"
#include "words.h"

#include <stdarg.h>
#include <stdbool.h>

/** Start with `rest` set and all else zero. */
struct lines {
    const char *rest; /**< What is still unread. */
    struct text line; /**< The current line; freed when the lines run out. */
};

/** Returns the next line without its newline, or NULL after the last. */
const char *next_line(struct lines *lines);

/** Returns a new string: the rest of the last line that starts with `key`. */
char *field_of(const char *lines, const char *key);

/** Appends lines as a listing, four spaces in. */
void add_indented(struct text *text, const char *source);

/** Returns a new string, formatted as by printf(). */
__attribute__((format(printf, 1, 2))) char *format(const char *pattern, ...);

/** The same, as by vprintf(). */
__attribute__((format(printf, 1, 0))) char *vformat(const char *pattern,
                                                    va_list arguments);

#endif
