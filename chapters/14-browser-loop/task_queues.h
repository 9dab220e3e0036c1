/** @file
 * A browser's task queues: one for each source of work, and no phases.
 */
#ifndef LOOPBOOK_TASK_QUEUES_H
#define LOOPBOOK_TASK_QUEUES_H

#include "objects.h"
#include "scope.h"

/** Where a task came from. Order is promised only within one source. */
enum task_source {
    SOURCE_INPUT,   /**< Clicks and keys. */
    SOURCE_TIMER,   /**< Timeouts that are due. */
    SOURCE_MESSAGE, /**< `postMessage`. */
    SOURCE_PAGE,    /**< Other news of the page, such as a rejection. */
    SOURCE_COUNT    /**< How many sources there are. */
};

/** Work for the browser itself, in the course of which it may call scripts. */
struct browser_task {
    struct object object; /**< Counts the references. */
    /** The work. It calls each script callback through scope_call(). */
    void (*steps)(struct scope *scope, struct browser_task *task);
    const char *name;        /**< For the trace. May be NULL. */
    enum task_source source; /**< Which queue it joins. */
    struct link link;        /**< Its place there. */
    uint64_t arrival;        /**< Lower means queued earlier. */
};

/** All the task queues of one browser. */
struct task_queues {
    struct scope *scope;              /**< Given to the tasks' steps. */
    struct objects *objects;          /**< Where new tasks are allocated. */
    struct list queues[SOURCE_COUNT]; /**< Oldest first. */
    uint64_t next_arrival;            /**< Goes to the next task. */
};

/** Sets up empty queues. Tasks that never run are freed with `objects`. */
void task_queues_init(struct task_queues *queues, struct scope *scope,
                      struct objects *objects);

/** Queues a task that is in no queue, and keeps it. Cannot fail. */
void task_queues_add(struct task_queues *queues, struct browser_task *task);

/** Takes a task off its queue, if it is on one. */
void task_queues_remove(struct task_queues *queues, struct browser_task *task);

/** Returns the task that should run next, or NULL if there is none. */
struct browser_task *task_queues_choose(const struct task_queues *queues);

/** Runs the chosen task, if any, and then a microtask checkpoint. */
void task_queues_run_one(struct task_queues *queues);

#endif
