#ifndef EXERCISE_H
#define EXERCISE_H

#include "async.h"

/** Provided for you: begins a request, and returns its promise on loan. */
struct promise *fetch_from(struct runtime *runtime, const char *site);

/** Fetches from "main" or, if that fails, from "mirror". */
extern const struct async_function download;

#endif
