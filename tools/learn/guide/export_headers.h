/** @file
 * Exports a learner's file with their own headers, wherever those lie. The
 * exported folder is flat, so a header may need a new name there.
 */
#ifndef LOOPBOOK_LEARN_EXPORT_HEADERS_H
#define LOOPBOOK_LEARN_EXPORT_HEADERS_H

#include "own_loop.h"

/** The headers exported so far. Start with `{0}`, and free both lists. */
struct exported_headers {
    struct strings paths; /**< Where the learner keeps each. */
    struct strings names; /**< What each is called in the exported folder. */
};

/**
 * Writes a piece, and any header that is new, to `folder`. The book's files
 * must be there already. Returns 0 or a negative errno.
 */
int export_piece(struct exported_headers *headers, const struct piece *piece,
                 const char *folder);

#endif
