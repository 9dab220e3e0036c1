/** @file
 * A step's witnesses: short programs whose output on Node is recorded, and that
 * come out wrong until the step is right.
 */
#ifndef LOOPBOOK_LEARN_WITNESSES_H
#define LOOPBOOK_LEARN_WITNESSES_H

#include "catalog.h"
#include "verdict.h"

/** One witness. Its paths are absolute. */
struct witness {
    const struct exercise *step; /**< The step that it is about. */
    char *name;                  /**< Such as 1-batch. */
    char *shown;                 /**< Its JavaScript, or else its C. */
    char *twin;                  /**< The C that is run instead, or NULL. */
    char *rule;                  /**< From its opening comment. */
    char *order;                 /**< The right lines, joined by " | ". */
    int code;                    /**< The right exit code. */
    bool is_heard;               /**< Whether there is a `testimony` yet. */
    /** How a run went. The summary is what it printed, on one line. */
    struct verdict testimony;
};

/** Start with `{0}`, end with witnesses_free(). */
struct witnesses {
    struct witness *items; /**< Each step's are in the order of their names. */
    size_t count;          /**< How many there are. */
};

/** Adds those of a step. Any other exercise has none. */
void witnesses_add(struct witnesses *list, const struct exercise *step);

/** Counts those of a step. */
size_t count_witnesses(const struct exercise *step);

/** Whether it is a page's script, which Node cannot run. */
bool is_for_browser(const struct witness *witness);

/** Returns who gave its order: Node, a browser or, for C alone, the book. */
const char *authority_of(const struct witness *witness);

/** Appends the program that is shown, indented, and without its rule. */
void add_program_of(struct text *text, const struct witness *witness);

/** Returns a new string: an order as it is shown, by what `model` needs. */
char *order_as_shown(const char *order, const char *model);

/** Frees them. */
void witnesses_free(struct witnesses *list);

#endif
