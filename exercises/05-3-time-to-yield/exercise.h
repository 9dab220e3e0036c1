#ifndef EXERCISE_H
#define EXERCISE_H

#include "runtime.h"

/** Paces one job. Set the first member and leave the rest zero. */
struct pacer {
    uint64_t budget; /**< How long a stretch may last, in ms. */
    bool in_stretch; /**< Yours to use. */
    uint64_t began;  /**< Yours to use. */
};

/** Queues the job's next step. Returns 0 or an error. */
int pace(struct runtime *runtime, struct pacer *pacer, struct task step);

#endif
