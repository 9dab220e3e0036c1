#ifndef EXERCISE_H
#define EXERCISE_H

#include "loop.h"

/** Hears how an errand went: 0, -ECANCELED or -ETIMEDOUT. */
typedef void answer_function(struct loop *loop, int status);

/** Has `work` done on the pool within `limit` ms. Returns 0 or an error. */
int errand_start(struct loop *loop, void (*work)(struct job *job),
                 uint64_t limit, answer_function *answer);

#endif
