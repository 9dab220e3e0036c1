#ifndef EXERCISE_H
#define EXERCISE_H

#include "browser.h"

#include <errno.h>

/** The ms from one frame to the next. */
#define FRAME_MS 16

/** The most callbacks that can wait for one frame. */
#define MOST_CALLBACKS 32

/** It starts with `browser` set, and the rest zero and yours to use. */
struct animation {
    struct browser *browser;             /**< Whose frames they are. */
    struct timer timer;                  /**< For the next frame. */
    struct task waiting[MOST_CALLBACKS]; /**< Its callbacks. */
    size_t count;                        /**< How many there are. */
};

/** `requestAnimationFrame`. Returns 0 or an error. */
int request_frame(struct animation *animation, struct task task);

#endif
