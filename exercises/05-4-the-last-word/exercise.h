#ifndef EXERCISE_H
#define EXERCISE_H

#include "runtime.h"

/**
 * Runs `*task` once the microtasks have run dry. The caller keeps `*task` alive
 * until then. Returns 0 or an error.
 */
int after_microtasks(struct runtime *runtime, struct task *task);

#endif
