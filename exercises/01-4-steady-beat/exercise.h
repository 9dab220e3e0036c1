#ifndef EXERCISE_H
#define EXERCISE_H

#include "loop.h"

/** Prints the time of each beat. The caller sets `period` and `beats_left`. */
struct metronome {
    uint64_t period;    /**< The ms from one beat to the next; not 0. */
    int beats_left;     /**< It stops when this reaches 0. */
    uint64_t origin;    /**< The loop's time when it was started. */
    struct timer timer; /**< Due at the next beat. */
};

/** Starts a metronome, to beat one period from now. Returns 0 or an error. */
int metronome_start(struct loop *loop, struct metronome *metronome);

#endif
