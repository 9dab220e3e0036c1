/** @file
 * A private folder in which one program is put together and run. Whatever goes
 * wrong is told to the verdict, and the function returns false.
 */
#ifndef LOOPBOOK_LEARN_WORKSHOP_H
#define LOOPBOOK_LEARN_WORKSHOP_H

#include "child.h"
#include "headers.h"
#include "verdict.h"

/** Start with workshop_open(), end with workshop_close(). */
struct workshop {
    struct verdict *verdict;  /**< Told whenever something fails. */
    char *folder;             /**< Removed at the end. */
    struct headers headers;   /**< Its stage, and the headers read so far. */
    struct strings folders;   /**< More places for headers, after the stage. */
    struct strings readable;  /**< What else its program may read in a class. */
    struct strings stand_ins; /**< The functions whose calls are diverted. */
    struct unit *units;       /**< The files to compile; see units.h. */
    size_t unit_count;        /**< How many there are. */
    struct text warnings;     /**< What the compiler said of those that count.*/
    char *program;            /**< Where the linked program is put. */
    bool is_for_debugger;     /**< Whether to describe its variables too. */
    bool is_for_node; /**< Makes it a library for real Node to preload. */
};

/** How a program is watched. */
enum scrutiny {
    MEMORY_ERRORS = 0, /**< Always looked for, where there are sanitizers. */
    WITH_LINES = 1,    /**< A report names files and lines, which takes time. */
    WITH_LEAKS = 2,    /**< Leaks are looked for too. */
    FULL_SCRUTINY = WITH_LINES | WITH_LEAKS /**< Both. */
};

/** Makes the folder, for a program on the stage of that name. */
bool workshop_open(struct workshop *workshop, const char *stage,
                   struct verdict *verdict);

/** Gives up, since it cannot `verb` `what`. `error` is a negative errno. */
bool workshop_cannot(struct workshop *workshop, const char *verb,
                     const char *what, int error);

/**
 * Runs the program in the folder. `arguments` ends with NULL. In a class it is
 * confined to the folder and what is `readable`: see confinement.h.
 */
bool workshop_run(struct workshop *workshop, struct child *child,
                  const char *const arguments[], enum scrutiny scrutiny);

/** The same, but where and within what limits `options` says. */
bool workshop_run_with(struct workshop *workshop, struct child *child,
                       const char *const arguments[], enum scrutiny scrutiny,
                       struct child_options options);

/** Removes the folder. */
void workshop_close(struct workshop *workshop);

#endif
