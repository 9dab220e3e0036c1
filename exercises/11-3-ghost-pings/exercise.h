#ifndef EXERCISE_H
#define EXERCISE_H

#include "runtime.h"

/** One peer of the server. */
struct session;

/** Starts pinging, and listening for silence. NULL if out of memory. */
struct session *session_open(struct runtime *runtime);

/** Notes that the peer has said something. Returns 0 or an error. */
int session_heard(struct runtime *runtime, struct session *session);

/** Ends a session that has not been hung up on, and frees it. */
void session_close(struct runtime *runtime, struct session *session);

/** Prints what happened, and when. The checker provides it. */
void report(struct runtime *caller, const char *what);

#endif
