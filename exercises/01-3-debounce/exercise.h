#ifndef EXERCISE_H
#define EXERCISE_H

#include "loop.h"

/** What a debouncer does once things have gone quiet. */
typedef void debounced(struct loop *loop, void *context);

/** Turns a burst of pokes into one action. */
struct debouncer {
    struct timer timer; /**< Yours to use. */
    uint64_t quiet;     /**< How many ms must pass with no poke. */
    debounced *action;  /**< What to call then. */
    void *context;      /**< Passed to `action`. */
};

/** Sets up every member of a debouncer. Nothing runs until it is poked. */
void debouncer_init(struct debouncer *debouncer, uint64_t quiet,
                    debounced *action, void *context);

/** Starts the quiet time afresh. Returns 0 or an error. */
int debouncer_poke(struct loop *loop, struct debouncer *debouncer);

#endif
