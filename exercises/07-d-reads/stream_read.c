/*
 * Reading. To pause is only to stop watching: the bytes wait in the kernel, and
 * when that is full the sender waits too.
 */
#include "stream_parts.h"

enum {
    READ_SIZE = 65536,
    MOST_READS = 32 /* For one event, so that a fast sender cannot hog poll. */
};

int stream_read_start(struct stream *stream)
{
    /* TODO */
    return 0;
}

void stream_read_stop(struct stream *stream)
{
    /* TODO */
}

void stream_read_some(struct stream *stream)
{
    /* TODO */
}
