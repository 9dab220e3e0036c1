#ifndef EXERCISE_H
#define EXERCISE_H

#include "runtime.h"

/** A timeout that can be paused. */
struct countdown {
    struct timeout timeout; /**< Waiting, while the countdown is running. */
    struct task task;       /**< What runs when the time is used up. */
    uint32_t left;          /**< Yours: the ms that remain, while paused. */
    bool paused;            /**< Yours: whether it is paused. */
};

/** Starts a countdown that is not running. Returns 0 or an error. */
int countdown_start(struct runtime *runtime, struct countdown *countdown,
                    struct task task, uint32_t ms);

/** Stops the time from running, if it is. */
void countdown_pause(struct runtime *runtime, struct countdown *countdown);

/** Lets a paused countdown's time run again. Returns 0 or an error. */
int countdown_resume(struct runtime *runtime, struct countdown *countdown);

#endif
