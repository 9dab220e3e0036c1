/** @file
 * A browser's event loop, assembled from the same pieces as Node's, and what a
 * page can give it to do: events, timeouts, observers and rejections.
 */
#ifndef LOOPBOOK_BROWSER_H
#define LOOPBOOK_BROWSER_H

#include "list.h"
#include "microtasks.h"
#include "promise.h"
#include "task_queues.h"
#include "timers.h"

/** Something that has happened, and who wants to know. */
struct web_event {
    const char *name;             /**< For the trace. May be NULL. */
    const struct task *listeners; /**< In the order in which they were added. */
    size_t count;                 /**< How many there are. */
};

/** Calls the listeners now, as `dispatchEvent` and `element.click()` do. */
void web_event_dispatch(struct scope *scope, struct web_event event);

/**
 * Queues a task to dispatch an event, as a real click or a message does.
 *
 * The listeners are copied. Returns 0, -EINVAL (one has no function) or
 * -ENOMEM.
 */
int web_event_queue(struct task_queues *queues, enum task_source source,
                    struct web_event event);

/** One `setTimeout`, as a shared object. Keep `queued.object` to clear it
 * later. */
struct web_timeout {
    struct browser_task queued; /**< Queued once the wait is over. */
    struct timer timer;         /**< Does the waiting. */
    struct task task;           /**< The script's callback. */
    unsigned depth;             /**< How many timeouts deep it is, from 1. */
};

/** The timeouts of one browser. */
struct web_timeouts {
    struct task_queues *queues; /**< Where the due ones go. */
    struct timers *timers;      /**< Where the others wait. */
    unsigned depth;             /**< That of the running timeout, or 0. */
};

/** Returns the ms that a delay comes to, if set `depth` timeouts deep. */
uint32_t web_delay(double delay, unsigned depth);

/** Returns a timeout on loan, or NULL if there is no function or no memory. */
struct web_timeout *web_timeout_start(struct web_timeouts *timeouts,
                                      struct task task, double delay);

/** `clearTimeout`. A timeout that has run or been cleared is left alone. */
void web_timeout_clear(struct web_timeouts *timeouts,
                       struct web_timeout *timeout);

/** Hears how many changes there have been. With no document, that is all. */
typedef void mutation_callback(struct runtime *runtime, size_t records,
                               void *context);

/** The caller owns it. While it has records it must not move or be freed. */
struct mutation_observer {
    mutation_callback *callback; /**< The code. */
    void *context;               /**< Its data. */
    uint64_t birth;              /**< Lower means made earlier. */
    size_t records;              /**< Changes that it has yet to hear of. */
    struct link link;            /**< Listed while it has any. */
};

/** What all the observers of one browser share. */
struct mutations {
    struct microtasks *microtasks; /**< Where `delivery` runs. */
    struct microtask delivery;     /**< One microtask serves every observer. */
    bool delivery_queued;          /**< Whether it is in the queue. */
    struct list pending;           /**< Observers with records, eldest first. */
    uint64_t next_birth;           /**< Goes to the next observer. */
};

/** Sets up for observers. */
void mutations_init(struct mutations *mutations, struct microtasks *microtasks);

/** `new MutationObserver(callback)` */
struct mutation_observer mutation_observer(struct mutations *mutations,
                                           mutation_callback *callback,
                                           void *context);

/** Notes one change to something that the observer watches. Cannot fail. */
void mutations_record(struct mutations *mutations,
                      struct mutation_observer *observer);

/** `observer.takeRecords()`: the callback will not hear of these. */
size_t mutations_take_records(struct mutation_observer *observer);

/** The rejections of one browser. */
struct web_rejections {
    struct task_queues *queues; /**< Where reports go. */
    struct list suspects;       /**< Rejected since the last checkpoint. */
    /** `onunhandledrejection`, given the reason. If unset, we print a line. */
    struct handler listener;
    int error; /**< -ENOMEM if a rejection had to go unreported, or 0. */
};

/** Starts to track the rejections of `promises`. */
void web_rejections_init(struct web_rejections *rejections,
                         struct task_queues *queues, struct promises *promises);

/** Ends a checkpoint: queues a report of each that still has no handler. */
void web_rejections_notify(struct web_rejections *rejections);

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
