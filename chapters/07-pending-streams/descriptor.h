/** @file
 * Two precautions that every descriptor on the loop needs.
 */
#ifndef LOOPBOOK_DESCRIPTOR_H
#define LOOPBOOK_DESCRIPTOR_H

#include <sys/types.h>

/** Makes `fd` non-blocking and close-on-exec. Returns 0 or a negative errno. */
int descriptor_prepare(int fd);

/**
 * Like write(2), but returns a negative errno to fail, and a reader that has
 * gone is just -EPIPE: it raises no SIGPIPE.
 */
ssize_t descriptor_write(int fd, const char *bytes, size_t length);

#endif
