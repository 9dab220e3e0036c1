#include "exercise.h"

#include <errno.h>

int lines_feed(struct lines *lines, const char *bytes, size_t count)
{
    /* TODO: call lines->on_line for each line that this piece completes. */
    return 0;
}
