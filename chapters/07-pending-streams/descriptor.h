/** @file
 * Using a socket or a pipe safely from the loop.
 */
#ifndef LOOPBOOK_DESCRIPTOR_H
#define LOOPBOOK_DESCRIPTOR_H

#include <sys/types.h>

/**
 * Takes what a call such as socket() has just returned, and gives back a
 * close-on-exec descriptor above 2, or a negative errno. At 0, 1 or 2 it would
 * pass for standard input or output.
 */
int descriptor_own(int fd);

/** Like pipe(2), with descriptor_own() on each end. Returns 0 or an error. */
int descriptor_pipe(int ends[2]);

/** Makes `fd` non-blocking and close-on-exec. Returns 0 or a negative errno. */
int descriptor_prepare(int fd);

/** Like read(2), but returns a negative errno to fail. */
ssize_t descriptor_read(int fd, char *bytes, size_t length);

/**
 * Like write(2), but returns a negative errno to fail, and a reader that has
 * gone is just -EPIPE: it raises no SIGPIPE.
 */
ssize_t descriptor_write(int fd, const char *bytes, size_t length);

#endif
