/** @file
 * Compiles and links a workshop's files. Each object is stored under a digest
 * of all that went into it, so nothing is compiled twice or can be out of date.
 */
#ifndef LOOPBOOK_LEARN_UNITS_H
#define LOOPBOOK_LEARN_UNITS_H

#include "workshop.h"

/** What a file is to the program. */
enum role {
    LEARNERS, /**< Its faults are the learner's; all others are the book's. */
    DRIVER,  /**< It calls the learner's code, as a checker or a main() does. */
    HARNESS, /**< Its calls are never diverted. */
    MEMBER   /**< A part of the library, linked only if it is needed. */
};

/** One file to compile. */
struct unit {
    enum role role;           /**< What it is for. */
    char *path;               /**< What messages call it. */
    struct text source;       /**< Its text, under that name. */
    struct includes includes; /**< Known once it is compiled. */
    struct text prelude;      /**< What is put in front; see prelude.h. */
    uint64_t key;             /**< The digest of it all; 0 until it is known. */
};

/** Adds `source`, as the file at `path`. */
void units_add(struct workshop *workshop, enum role role, const char *path,
               const char *source);

/** Adds the file at `path` as it is. */
void units_add_file(struct workshop *workshop, enum role role,
                    const char *path);

/** Compiles whichever have not been compiled before. */
bool units_compile(struct workshop *workshop);

/** Adds the names that a compiled unit defines for other files. In linking.c.
 */
bool unit_symbols(struct workshop *workshop, const struct unit *unit,
                  struct strings *names);

/** Links the program, with `archives`, which ends with NULL. In linking.c. */
bool units_link(struct workshop *workshop, const char *const archives[]);

/** Frees the units. */
void units_free(struct workshop *workshop);

#endif
