#ifndef EXERCISE_H
#define EXERCISE_H

#include "loop.h"

/** How many ms of silence a guest is allowed. */
#define PATIENCE 5000

/**
 * Takes over a new connection. Returns its stream, which the server may close
 * at any time, or NULL after an error.
 */
struct stream *welcome(struct loop *loop, int fd);

#endif
