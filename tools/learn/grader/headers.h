/** @file
 * The headers that a file includes, as the compiler finds them.
 */
#ifndef LOOPBOOK_LEARN_HEADERS_H
#define LOOPBOOK_LEARN_HEADERS_H

#include "string_list.h"

#include <stdint.h>

/** What one file includes, directly or not. End with includes_free(). */
struct includes {
    struct strings paths;  /**< The book's headers, and the learner's. */
    struct strings system; /**< The system's, as spelt: `<stdio.h>`. */
};

/** One header's contents. */
struct header {
    char *path;          /**< Where it was read from. */
    struct text text;    /**< Empty if it is not there. */
    uint64_t digest;     /**< Of that text. */
    struct header *next; /**< The one that was read before it. */
};

/** The headers of one stage. Start with `stage` set, and all else zero. */
struct headers {
    char *stage;          /**< Its folder, with a final slash. */
    struct header *first; /**< Each is read only once. */
};

/** Returns the header at `path`. It lasts until headers_free(). */
const struct header *headers_read(struct headers *headers, const char *path);

/** Returns a digest of the contents of the headers at `paths`. */
uint64_t headers_digest(struct headers *headers, const struct strings *paths);

/** Frees the contents, and `stage`. */
void headers_free(struct headers *headers);

/** Adds the files that the compiler's `-MD` has listed in the file `rule`. */
void read_dependencies(struct strings *paths, const char *rule);

/** Adds the system's headers that were asked for, from the output of `-E -dI`.
 */
void read_system_includes(struct strings *names, const char *preprocessed);

/**
 * Finds what was noted under `key`, on any stage, of headers that are the same
 * on this one. Returns whether there is such a note.
 */
bool includes_recall(struct includes *includes, struct headers *headers,
                     uint64_t key);

/** Notes them for includes_recall(). A failure to do so costs only time. */
void includes_note(const struct includes *includes, struct headers *headers,
                   uint64_t key);

/** Frees the lists, and leaves them empty and usable. */
void includes_free(struct includes *includes);

#endif
