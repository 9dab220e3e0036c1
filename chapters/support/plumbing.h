/** @file
 * Guards against two habits of Unix that have nothing to do with event loops.
 */
#ifndef LOOPBOOK_PLUMBING_H
#define LOOPBOOK_PLUMBING_H

#include <stddef.h>
#include <sys/types.h>

/**
 * Opens /dev/null as any of descriptors 0, 1 and 2 that is closed, as Node does
 * when it starts. Otherwise the next pipe or socket would get that number, and
 * with it whatever the program prints. Returns 0 or an error.
 */
int plumbing_fill_standard_descriptors(void);

/** Writes to `fd` somehow. Returns a count, or -1 and sets errno. */
typedef ssize_t plumbing_writer(int fd, const void *bytes, size_t length);

/**
 * Calls `writer` so that a reader who has gone is just -EPIPE. By default it is
 * also SIGPIPE, which kills the process. Returns a count or a negative errno.
 */
ssize_t plumbing_write(plumbing_writer *writer, int fd, const void *bytes,
                       size_t length);

#endif
