/** @file
 * The blocking file calls, behind a seam so that they can be simulated.
 */
#ifndef LOOPBOOK_DISK_H
#define LOOPBOOK_DISK_H

#include <stddef.h>
#include <stdint.h>

/** Its functions run on pool threads, and return a negative errno to fail. */
struct disk {
    /** Returns the size of the file at `path`. */
    int64_t (*stat)(void *context, const char *path);
    /** Opens a file for reading, and returns its descriptor. */
    int (*open)(void *context, const char *path);
    /** Returns an open file's size, or 0 if that cannot be known. */
    int64_t (*fstat)(void *context, int fd);
    /** Reads the next bytes. Returns how many, or 0 at the end. */
    int64_t (*read)(void *context, int fd, char *bytes, size_t length);
    /** Closes a file. */
    int (*close)(void *context, int fd);
    void *context; /**< Passed to all of them. */
};

/** Returns the operating system's files. */
struct disk real_disk(void);

#endif
