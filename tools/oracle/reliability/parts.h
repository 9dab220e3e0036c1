/** @file
 * Every kind of handle and request behind one interface, with a record of
 * whether each owes a callback.
 */
#ifndef LOOPBOOK_PARTS_H
#define LOOPBOOK_PARTS_H

#include "runtime.h"

struct part;

/** How to work one kind of part. */
struct kind {
    const char *name;                 /**< Shown after a failure. */
    void (*arm)(struct part *part);   /**< Arranges for one callback. */
    void (*quiet)(struct part *part); /**< Takes that back. NULL: it cannot. */
    void (*close)(struct part *part); /**< Closes it, and frees its body. */
    bool is_request; /**< An owed callback comes even after a close. */
};

/** All the kinds, ending with a nameless one. */
extern const struct kind kinds[];

/** Set the first three members and leave the rest zero. */
struct part {
    const struct kind *kind; /**< What it is. */
    struct runtime *runtime; /**< Where it lives. */
    void (*heard)(void);     /**< Runs inside each callback. May be NULL. */
    struct body *body; /**< The memory that the library sees, until freed. */
    bool owed;         /**< Whether a callback is to come. */
    bool closed;       /**< Whether part_close() has been called. */
};

/** Starts a part, or stops it and starts it again. */
void part_restart(struct part *part);

/** Closes a part. Its body is freed at the first moment that is allowed. */
void part_close(struct part *part);

#endif
