/** @file
 * What each of `learn`'s commands does.
 */
#ifndef LOOPBOOK_LEARN_COMMANDS_H
#define LOOPBOOK_LEARN_COMMANDS_H

#include "catalog.h"

/** What the command line asked for. */
struct request {
    const struct catalog *catalog;   /**< All the exercises. */
    const struct exercise *exercise; /**< The one it named, or NULL. */
    bool confirmed;                  /**< Whether it said `--yes`. */
};

/** One command. */
struct command {
    const char *word;                          /**< What is typed. */
    int (*run)(const struct request *request); /**< Returns the exit code. */
    int fewest_names;                          /**< 1 if it needs a NAME. */
    int most_names;                            /**< 1 if it takes one. */
};

/** The commands, ending with a wordless one. The first is the default. */
extern const struct command commands[];

#endif
