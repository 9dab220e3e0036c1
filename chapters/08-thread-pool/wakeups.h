/** @file
 * Wake-ups: the one way for another thread to get the loop's attention.
 */
#ifndef LOOPBOOK_WAKEUPS_H
#define LOOPBOOK_WAKEUPS_H

#include "poller.h"

#include <stdatomic.h>

/**
 * One wake-up. Set the first two members and leave the rest zero.
 *
 * The caller owns it, and must not free it while it is active or while another
 * thread may still send it.
 */
struct wakeup {
    /** Runs in poll, on the loop's thread, once for any number of sends. */
    void (*callback)(struct loop *loop, struct wakeup *wakeup);
    void *context;        /**< For the callback; the loop never touches it. */
    struct link link;     /**< Its place among the active wake-ups. */
    struct handle handle; /**< Whether it is active. */
    atomic_bool sent;     /**< Whether a callback is owed. */
};

/** The wake-ups of one loop. They share a pipe, opened on first use. */
struct wakeups {
    struct core *core;      /**< The loop's shared state. */
    struct poller *poller;  /**< Watches the pipe. */
    struct watcher watcher; /**< Holds the read end. */
    int write_end;          /**< -1 until the pipe is opened. */
    struct list list;       /**< The active wake-ups, oldest first. */
};

/** Sets up an empty set of wake-ups. */
void wakeups_init(struct wakeups *wakeups, struct core *core,
                  struct poller *poller);

/** Closes the pipe. No thread may send afterwards. */
void wakeups_destroy(struct wakeups *wakeups);

/** Starts a wake-up, unless it is active. Returns 0 or an error. */
int wakeup_start(struct wakeups *wakeups, struct wakeup *wakeup);

/** Stops a wake-up, if it is active. A callback that is owed is dropped. */
void wakeup_stop(struct wakeups *wakeups, struct wakeup *wakeup);

/** Asks for a started wake-up's callback. Any thread may call this. */
void wakeup_send(struct wakeups *wakeups, struct wakeup *wakeup);

#endif
