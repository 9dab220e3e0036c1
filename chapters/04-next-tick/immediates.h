/** @file
 * The immediate queue, behind `setImmediate`.
 */
#ifndef LOOPBOOK_IMMEDIATES_H
#define LOOPBOOK_IMMEDIATES_H

#include "hooks.h"
#include "ring.h"
#include "scope.h"

/** Tasks that run in the next check phase. */
struct immediates {
    struct scope *scope;    /**< Calls the tasks. */
    struct hooks *idle;     /**< The phase that `keep_awake` belongs to. */
    struct hook runner;     /**< Runs the queue in every check phase. */
    struct hook keep_awake; /**< An idle hook, with an empty callback. */
    struct ring queue;      /**< Waiting immediates, cleared ones included. */
    int64_t oldest_id;      /**< The id of the first; the rest count up. */
    size_t referenced;      /**< How many of them keep the loop alive. */
};

/** Sets up an empty queue, and hooks it into the loop's check phase. */
void immediates_init(struct immediates *immediates, struct scope *scope,
                     struct hooks *idle, struct hooks *check);

/** Frees the queue. The loop must not run again. */
void immediates_destroy(struct immediates *immediates);

/** Queues an immediate. Returns its id (1 or more), -EINVAL or -ENOMEM. */
int64_t immediates_add(struct immediates *immediates, struct task task);

/** Cancels an immediate. An id that is no longer waiting is ignored. */
void immediate_clear(struct immediates *immediates, int64_t id);

/** Sets whether a waiting immediate keeps the loop alive and awake. */
void immediate_set_ref(struct immediates *immediates, int64_t id,
                       bool referenced);

/** Whether an immediate is still waiting, and keeps the loop alive. */
bool immediate_has_ref(const struct immediates *immediates, int64_t id);

#endif
