/** @file
 * Watchers, which are callbacks that run when a file descriptor is ready, and
 * the poll phase: one wait for all the watchers of a loop.
 *
 * After fork(), only one of the two processes may go on using the loop. Under
 * epoll they share a watch list, so a watcher stopped in either goes deaf in
 * both. The other process may close descriptors, exec, exit or make a new loop.
 */
#ifndef LOOPBOOK_POLLER_H
#define LOOPBOOK_POLLER_H

#include "backend.h"
#include "core.h"
#include "list.h"

/**
 * Watches one descriptor. Set the first three members and leave the rest zero.
 *
 * The caller owns both the watcher and the descriptor, and must stop the
 * watcher before moving or freeing the one, or closing the other.
 */
struct watcher {
    /**
     * Runs in poll with the wanted flags that are ready. If `ready` is
     * negative, the descriptor was refused with that error (-EPERM for a file
     * on disk, or a device such as /dev/null) and the watcher has been stopped.
     */
    void (*callback)(struct loop *loop, struct watcher *watcher, int ready);
    void *context;        /**< For the callback; the loop never touches it. */
    int fd;               /**< The descriptor. */
    int wanted;           /**< What the program is waiting for. */
    int registered;       /**< What the kernel has been told so far. */
    struct handle handle; /**< Whether it is active. */
    struct link changed;  /**< Listed while the kernel has yet to be told. */
};

/** All the active watchers of one loop. */
struct poller {
    struct core *core;              /**< The loop's shared state. */
    const struct backend *backend;  /**< How to wait. */
    void *backend_state;            /**< The backend's own. */
    struct watcher **watchers;      /**< By descriptor; NULL where none. */
    size_t capacity;                /**< The length of `watchers`. */
    struct list changed;            /**< Watchers with news for the kernel. */
    bool measure_idle;              /**< Whether to total `idle_time`. */
    uint64_t idle_time;             /**< The ms spent waiting, if measured. */
    struct watcher *simulated;      /**< Set by poller_simulate(). */
    int batch_count;                /**< Events now being delivered. */
    struct event batch[BATCH_SIZE]; /**< The kernel's latest answer. */
};

/** Sets up a poller. Returns 0, or an error with nothing left to free. */
int poller_init(struct poller *poller, struct core *core, bool use_poll);

/** Frees what the poller owns. It closes none of the watched descriptors. */
void poller_destroy(struct poller *poller);

/**
 * Starts a watcher, or changes what it waits for: READABLE, WRITABLE or both.
 *
 * Returns 0, -EBADF, -EINVAL (no callback, no such flags, or closing), -EEXIST
 * (the descriptor has another watcher) or -ENOMEM.
 */
int watcher_start(struct poller *poller, struct watcher *watcher, int wanted);

/** Stops a watcher, if it is active. No callback follows, even in mid-batch. */
void watcher_stop(struct poller *poller, struct watcher *watcher);

/** Has the poller total the time that it spends waiting, from now on. */
static inline void poller_measure_idle(struct poller *poller)
{
    poller->measure_idle = true;
}

/**
 * For simulations: the next wait ends at once, and calls `watcher` first, as if
 * it were readable. It needs no descriptor, and is not to be started.
 */
static inline void poller_simulate(struct poller *poller,
                                   struct watcher *watcher)
{
    poller->simulated = watcher;
}

/**
 * The poll phase: waits until a watcher is ready or `timeout` ms have passed
 * (-1: no limit), and runs the callbacks. Returns 0 or an error.
 */
int poller_run(struct poller *poller, int timeout);

#endif
