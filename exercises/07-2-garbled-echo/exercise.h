#ifndef EXERCISE_H
#define EXERCISE_H

#include "streams.h"

/** Sends `bytes` back down `stream`. Returns 0 or a negative errno. */
int echo(struct stream *stream, const char *bytes, size_t length);

#endif
