/** @file
 * What `learn node` was asked to run, and on what.
 */
#ifndef LOOPBOOK_LEARN_NODE_H
#define LOOPBOOK_LEARN_NODE_H

#include "own_files.h"

/** The command line of `learn node`, once it has been read. */
struct launch {
    struct own_loop loop;        /**< The passing files, and that of `with`. */
    const struct exercise *with; /**< The step after `--with`, or NULL. */
    bool is_traced;              /**< Whether `--trace` was given. */
    bool is_real;                /**< Whether `--real` was. */
    struct strings words;        /**< All else: the file, and any flags. */
};

/**
 * Replaces this process with real Node, on the learner's loop. It returns only
 * if it cannot, with an exit code, having said why.
 */
int become_real_node(struct launch *launch);

#endif
