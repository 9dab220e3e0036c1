/** @file
 * Runs git unseen.
 */
#ifndef LOOPBOOK_LEARN_GIT_H
#define LOOPBOOK_LEARN_GIT_H

#include "string_list.h"

/** How to run it. All zeros means on the real index, with no input. */
struct git_options {
    const char *index;      /**< The path of an index to use instead. */
    const char *input;      /**< The path of its standard input. */
    struct strings *fields; /**< Gets each line of its output, or `-z` field. */
    bool may_fail;          /**< Whether to keep its complaints to itself. */
};

/** Runs git with these arguments. Returns whether it succeeded. */
#define GIT(options, ...)                                                      \
    run_git(options, (const char *[]){"git", __VA_ARGS__, NULL})

/** The options for adding git's output to the list at `list`. */
#define INTO(list) ((struct git_options){.fields = (list)})

/** The options for a question that git answers with its exit code. */
#define QUIETLY ((struct git_options){.may_fail = true})

/** The body of GIT(). */
bool run_git(struct git_options options, const char *const argv[]);

#endif
