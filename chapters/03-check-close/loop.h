/** @file
 * The loop: its pieces, and the function that runs them in order.
 */
#ifndef LOOPBOOK_LOOP_H
#define LOOPBOOK_LOOP_H

#include "closings.h"
#include "hooks.h"
#include "poller.h"
#include "timers.h"

/** An event loop. It must not move between loop_init() and loop_destroy(). */
struct loop {
    struct core core;     /**< What the pieces share. */
    struct timers timers; /**< Callbacks waiting for a time. */
    struct poller poller; /**< Callbacks waiting for a descriptor. */
    struct hooks idle;    /**< Run every turn, and keep poll from waiting. */
    struct hooks prepare; /**< Run every turn, just before poll. */
    struct hooks check;   /**< Run every turn, just after poll. */
    struct closings closings; /**< Handles awaiting their last callback. */
};

/** Sets up a loop. Returns 0, or an error with nothing left to free. */
int loop_init(struct loop *loop, struct options options);

/** Frees what the loop owns. Handles that are still active are abandoned. */
void loop_destroy(struct loop *loop);

/** Whether there is any reason for another turn. */
bool loop_is_alive(const struct loop *loop);

/** Runs until nothing keeps the loop alive. Returns 0 or an error. */
int loop_run(struct loop *loop);

#endif
