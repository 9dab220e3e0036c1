#ifndef EXERCISE_H
#define EXERCISE_H

#include <stddef.h>

/** The most bytes that may come before a newline. */
#define LONGEST_LINE 16

/** Cuts one stream into lines. Set `on_line` and leave the rest zero. */
struct lines {
    void (*on_line)(const char *line); /**< Hears each line, as a string. */
    size_t length;                     /**< How much of `text` is in use. */
    char text[LONGEST_LINE + 1];       /**< The line so far. */
};

/** Takes the next piece, or the end if `count` is 0. Returns 0 or -EMSGSIZE. */
int lines_feed(struct lines *lines, const char *bytes, size_t count);

#endif
