#ifndef EXERCISE_H
#define EXERCISE_H

#include "runtime.h"

/** Settings that are slow to load. */
struct settings {
    bool remembered;  /**< Whether they have been loaded. */
    struct task done; /**< Who is waiting for the load. */
};

/** Runs `done` once the settings are there. Returns 0 or an error. */
int fetch_settings(struct runtime *runtime, struct settings *settings,
                   struct task done);

#endif
