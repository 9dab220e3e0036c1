/** @file
 * What each of `learn`'s commands does. Each returns its exit code.
 */
#ifndef LOOPBOOK_LEARN_COMMANDS_H
#define LOOPBOOK_LEARN_COMMANDS_H

#include "catalog.h"

/** The exit codes besides 0, for success, and 1, for a failure. */
enum {
    EXIT_MISUSED = 2,   /**< A wrong command or name. */
    EXIT_NOT_GRADED = 3 /**< The machine or the book is at fault. */
};

/** What the command line asked for. */
struct request {
    const struct catalog *catalog;   /**< All the exercises. */
    const struct exercise *exercise; /**< The one it named, or NULL. */
    struct strings operands;         /**< What follows the command's word. */
    struct strings flags;            /**< Those that it gave. */
    struct text chapters;            /**< What follows `--chapter`. */
};

/** Whether the command line gave this flag. */
static inline bool has_flag(const struct request *request, const char *flag)
{
    return strings_contain(&request->flags, flag);
}

/** The commands about exercises, in commands.c. @{ */
int run_show(const struct request *request);
int run_list(const struct request *request);
int run_check(const struct request *request);
int run_watch(const struct request *request);
int run_hint(const struct request *request);
int run_solution(const struct request *request);
int run_reset(const struct request *request);
int run_steps(const struct request *request);
/** @} */

/** `learn run` and `learn debug`, in inspect.c. @{ */
int run_example(const struct request *request);
int run_debug(const struct request *request);
/** @} */

/** The commands about the learner's loop, each in a file of its name. @{ */
int run_loop(const struct request *request);
int run_node(const struct request *request);
int run_serve(const struct request *request);
int run_export(const struct request *request);
/** @} */

/** `learn start`, in start.c. */
int run_start(const struct request *request);

/** `learn drill`, in drill.c. */
int run_drill(const struct request *request);

/** `learn grade`, in classroom.c. */
int run_grade(const struct request *request);

/** `learn update`, in update.c. */
int run_update(const struct request *request);

#endif
