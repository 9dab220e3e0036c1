#ifndef EXERCISE_H
#define EXERCISE_H

#include "backend.h"

/** Waits with select(2). */
extern const struct backend select_backend;

#endif
