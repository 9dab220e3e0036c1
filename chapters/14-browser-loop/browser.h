/** @file
 * A browser's event loop, assembled from the same pieces as Node's.
 */
#ifndef LOOPBOOK_BROWSER_H
#define LOOPBOOK_BROWSER_H

#include "mutations.h"
#include "web_events.h"
#include "web_rejections.h"
#include "web_timeouts.h"

/** It must not move between browser_init() and browser_destroy(). */
struct browser {
    struct core core;                 /**< The time and the trace. */
    struct timers timers;             /**< The heap of deadlines. */
    struct scope scope;               /**< Calls every script callback. */
    struct microtasks microtasks;     /**< Run at each checkpoint. */
    struct promises promises;         /**< Their reactions are microtasks. */
    struct task_queues queues;        /**< One task runs each turn. */
    struct web_timeouts timeouts;     /**< Turn deadlines into tasks. */
    struct mutations mutations;       /**< Delivered by a microtask. */
    struct web_rejections rejections; /**< Reported by a task. */
};

/** Sets up a browser. Cannot fail. */
void browser_init(struct browser *browser, struct options options);

/** Frees what the browser owns. Tasks that are still queued never run. */
void browser_destroy(struct browser *browser);

/**
 * Runs the script, then tasks until no more can come.
 *
 * Returns 0, or -ENOMEM if a rejection had to go unreported.
 */
int browser_run(struct browser *browser, struct task script);

/**
 * Finds the browser that is calling a task.
 *
 * A browser gives its own address where a task expects the runtime. So such a
 * task must call nothing in runtime.h.
 */
static inline struct browser *browser_of(struct runtime *runtime)
{
    return (struct browser *)(void *)runtime;
}

#endif
