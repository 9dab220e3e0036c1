#include "exercise.h"

#include <errno.h>

/* Why: a piece can end anywhere, even between \r and \n, so nothing may depend
 * on what else is in the same piece. We look at one byte at a time and keep all
 * that we know in `lines`. On loopback a message nearly always arrives whole,
 * so code that assumes so works until it meets a real network. */

// BEGIN helper
static void deliver(struct lines *lines)
{
    lines->text[lines->length] = '\0';
    lines->length = 0;
    lines->on_line(lines->text);
}

// END
int lines_feed(struct lines *lines, const char *bytes, size_t count)
{
    // BEGIN feed
    if (count == 0 && lines->length > 0) {
        deliver(lines);
    }
    for (size_t i = 0; i < count; i++) {
        if (bytes[i] == '\n') {
            if (lines->length > 0 && lines->text[lines->length - 1] == '\r') {
                lines->length--;
            }
            deliver(lines);
        } else if (lines->length == LONGEST_LINE) {
            return -EMSGSIZE;
        } else {
            lines->text[lines->length++] = bytes[i];
        }
    }
    return 0;
    // END
}
