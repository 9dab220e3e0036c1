/** @file
 * Closing a handle: stop it now, and say later when it is safe to free.
 */
#ifndef LOOPBOOK_CLOSINGS_H
#define LOOPBOOK_CLOSINGS_H

#include "hooks.h"
#include "poller.h"
#include "timers.h"

/**
 * A request to hear when a handle is closed. Set the first two members.
 *
 * The caller lends it until the callback runs, so closing needs no memory.
 */
struct closing {
    /** Runs in the close phase. It may free the handle and this request. */
    void (*callback)(struct loop *loop, struct closing *closing);
    void *context;        /**< For the callback; the loop never touches it. */
    struct closing *next; /**< The one that was closed before it. */
};

/** The handles of one loop that await their close callback. */
struct closings {
    struct core *core;      /**< The loop's shared state. */
    struct closing *newest; /**< The top of a stack; NULL if there is none. */
};

/** Sets up an empty close phase. */
void closings_init(struct closings *closings, struct core *core);

/**
 * Closes a handle that has been stopped. For new kinds of handle; programs use
 * the three functions below. Returns 0, or -EINVAL if there is no callback or
 * the handle has been closed before.
 */
int close_handle(struct closings *closings, struct handle *handle,
                 struct closing *closing);

/** Stops a timer and closes it. Returns as close_handle() does. */
int close_timer(struct closings *closings, struct timers *timers,
                struct timer *timer, struct closing *closing);

/** Stops a hook and closes it. Returns as close_handle() does. */
int close_hook(struct closings *closings, struct hooks *hooks,
               struct hook *hook, struct closing *closing);

/** Stops a watcher and closes it, but not its descriptor. */
int close_watcher(struct closings *closings, struct poller *poller,
                  struct watcher *watcher, struct closing *closing);

/** The close phase: calls back for what was closed before it, newest first. */
void closings_run(struct closings *closings);

#endif
