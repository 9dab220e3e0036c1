#ifndef EXERCISE_H
#define EXERCISE_H

#include "loop.h"

/** Two handles, and the requests that close them, in one allocation. */
struct session {
    struct timer heartbeat;           /**< Pings the peer. */
    struct timer deadline;            /**< Gives up on it. */
    struct closing heartbeat_closing; /**< Closes `heartbeat`. */
    struct closing deadline_closing;  /**< Closes `deadline`. */
    int open_handles;                 /**< Starts at 2. */
};

/** Closes the heartbeat. Returns 0 or an error. */
int session_close_heartbeat(struct loop *loop, struct session *session);

/** Closes the deadline. Returns 0 or an error. */
int session_close_deadline(struct loop *loop, struct session *session);

/** Prints "released" and frees the session. The checker supplies it. */
void session_release(struct session *session);

#endif
