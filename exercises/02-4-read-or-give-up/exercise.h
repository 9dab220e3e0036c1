#ifndef EXERCISE_H
#define EXERCISE_H

#include "loop.h"

/** One wait with a time limit. The caller sets the first two members. */
struct wait {
    /** Told 0, -ETIMEDOUT or another error. It may free or reuse `wait`. */
    void (*done)(struct loop *loop, struct wait *wait, int result);
    void *context;          /**< The caller's own. */
    struct watcher watcher; /**< Yours to use. */
    struct timer timer;     /**< Yours to use. */
};

/** Waits up to `limit` ms for `fd` to be readable. Returns 0 or an error. */
int wait_readable(struct loop *loop, struct wait *wait, int fd, uint64_t limit);

#endif
