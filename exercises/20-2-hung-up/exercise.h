#ifndef EXERCISE_H
#define EXERCISE_H

#include "workers.h"

/** One piece of work. It outlives the worker. */
struct shouting {
    struct worker *worker;    /**< Started, and not yet listened to. */
    const char *const *words; /**< What to send it. */
    size_t count;             /**< How many words there are. */
    size_t heard;             /**< Yours to use. It starts at 0. */
};

/** Sends the words, and prints the answers as they come. 0 or an error. */
int shout_all(struct runtime *runtime, struct shouting *shouting);

#endif
