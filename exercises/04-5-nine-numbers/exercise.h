#ifndef EXERCISE_H
#define EXERCISE_H

#include "loop.h"

/** A small runtime. */
struct mini {
    struct loop *loop;      /**< The storey below. */
    struct list ticks;      /**< Jobs, oldest first. */
    struct list immediates; /**< Jobs, oldest first. */
    struct hook check;      /**< Calls on_check() in every turn. */
    struct hook idle;       /**< Does nothing. It is not started at first. */
};

/** Something to run. Its owner keeps it alive, and queues it once at a time. */
struct mini_job {
    void (*run)(struct mini *mini, struct mini_job *job); /**< The code. */
    void *context;                                        /**< Its data. */
    struct link link;   /**< Its place among the ticks or immediates. */
    struct timer timer; /**< Does the waiting, if it is a timeout. */
};

/** Sets up a runtime on a loop. */
void mini_init(struct mini *mini, struct loop *loop);

/** Runs a job, and then whatever must follow it before the loop goes on. */
void mini_call(struct mini *mini, struct mini_job *job);

/** `process.nextTick`. */
void mini_next_tick(struct mini *mini, struct mini_job *job);

/** `setImmediate`. */
void mini_set_immediate(struct mini *mini, struct mini_job *job);

/** `setTimeout`, for a delay of 1 or more. Returns 0 or an error. */
int mini_set_timeout(struct mini *mini, struct mini_job *job, uint64_t delay);

#endif
