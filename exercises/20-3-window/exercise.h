#ifndef EXERCISE_H
#define EXERCISE_H

#include "workers.h"

/** It outlives the work. The last two members are yours, and start at zero. */
struct feed {
    const char *(*next)(void); /**< Returns the next job, or NULL. */
    size_t window;             /**< How many may be unanswered. */
    size_t unanswered;         /**< How many are. */
    bool has_run_dry;          /**< `next` has returned NULL. */
};

/** Feeds jobs through `port`, which is not yet started. 0 or an error. */
int feed_start(struct runtime *runtime, struct port *port, struct feed *feed);

#endif
