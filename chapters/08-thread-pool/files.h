/** @file
 * `fs.readFile` and `fs.stat`, as chains of pool jobs.
 */
#ifndef LOOPBOOK_FILES_H
#define LOOPBOOK_FILES_H

#include "pool.h"
#include "scope.h"

#include <stddef.h>
#include <stdint.h>

/**
 * The blocking file calls, behind a seam so that they can be simulated. They
 * run on pool threads, and return a negative errno to fail.
 */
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

/** What became of a request. It lasts until the callback returns. */
struct file_result {
    int error;   /**< 0 or a negative errno. */
    char *bytes; /**< After a good read: the contents, and a zero byte. */
    size_t size; /**< The file's size, if there was no error. */
};

/** A task that is also given a result. */
struct file_task {
    /** The code. */
    void (*run)(struct runtime *runtime, const struct file_result *result,
                void *context);
    void *context;    /**< Its data, which must last until it has run. */
    const char *name; /**< For the trace. May be NULL. */
};

/** What file requests need. */
struct files {
    struct scope *scope; /**< Calls the tasks. */
    struct pool *pool;   /**< Does the blocking. */
    struct disk disk;    /**< The real one, unless replaced before use. */
};

/** Sets up for the real disk. Unfinished requests are freed with the pool. */
void files_init(struct files *files, struct scope *scope, struct pool *pool);

/** Reads a whole file. Returns 0, or an error and then never calls back. */
int files_read(struct files *files, const char *path, struct file_task task);

/** Finds a file's size, in a single job. Returns as files_read() does. */
int files_stat(struct files *files, const char *path, struct file_task task);

#endif
