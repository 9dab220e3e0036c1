/** @file
 * The loop: its pieces, and the function that runs them in order.
 */
#ifndef LOOPBOOK_LOOP_H
#define LOOPBOOK_LOOP_H

#include "closings.h"
#include "hooks.h"
#include "pending.h"
#include "poller.h"
#include "pool.h"
#include "tcp.h"
#include "timers.h"

/** An event loop. It must not move between loop_init() and loop_destroy(). */
struct loop {
    struct core core;     /**< What the pieces share. */
    struct timers timers; /**< Callbacks waiting for a time. */
    struct poller poller; /**< Callbacks waiting for a descriptor. */
    struct hooks idle;    /**< Run every turn, and keep poll from waiting. */
    struct hooks prepare; /**< Run every turn, just before poll. */
    struct hooks check;   /**< Run every turn, just after poll. */
    struct closings closings;     /**< Handles awaiting their last callback. */
    struct pending_queue pending; /**< Results known, but not yet told. */
    struct streams streams;       /**< What sockets and pipes are built on. */
    struct wakeups wakeups;       /**< Callbacks waiting for another thread. */
    struct pool pool;             /**< Threads for work that would block. */
    uint64_t polls;               /**< How often poll has been entered. */
    bool stop_requested;          /**< Set by loop_stop(). */
};

/** How long a run goes on. */
enum run_mode {
    RUN_DEFAULT, /**< Until nothing keeps the loop alive, or it is stopped. */
    RUN_ONCE,    /**< One turn, which waits if there is nothing else to do. */
    RUN_NOWAIT   /**< One turn, which never waits. */
};

/** Sets up a loop. Returns 0, or an error with nothing left to free. */
int loop_init(struct loop *loop, struct options options);

/**
 * Frees what the loop owns. Handles that are still active are abandoned; jobs
 * end as pool_destroy() says.
 */
void loop_destroy(struct loop *loop);

/** Whether there is any reason for another turn. */
bool loop_is_alive(const struct loop *loop);

/**
 * Runs the loop; not to be called from one of its own callbacks.
 *
 * Returns 1 if there may be more to do, 0 if not, or an error. In every case
 * the loop can be run again.
 */
int loop_run_mode(struct loop *loop, enum run_mode mode);

/** Short for loop_run_mode() with ::RUN_DEFAULT. */
int loop_run(struct loop *loop);

/** Ends the run after this turn; or, between runs, cancels the next one. */
void loop_stop(struct loop *loop);

#endif
