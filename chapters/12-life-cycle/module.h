/** @file
 * The top level of an ES module, which runs as a microtask and may await.
 */
#ifndef LOOPBOOK_MODULE_H
#define LOOPBOOK_MODULE_H

#include "process.h"
#include "promise.h"

/** The program's main module. Set the first two members; leave the rest 0. */
struct module {
    struct process *process;   /**< Hears if the top level throws. */
    struct promises *promises; /**< Where the top level is queued. */
    struct handler top_level;  /**< The module's code. */
    bool unsettled;            /**< It was started and has not finished. */
};

/**
 * Queues the top level. One that awaits returns its promise, as made by
 * async_call(). Returns 0, -EINVAL, -EBUSY (one is unfinished) or -ENOMEM.
 */
int module_start(struct module *module, struct handler top_level);

#endif
