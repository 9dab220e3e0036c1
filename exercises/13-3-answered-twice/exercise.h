#ifndef EXERCISE_H
#define EXERCISE_H

#include "runtime.h"

/**
 * As files_stat(), but if `limit` ms pass first, `answer` is given -ETIMEDOUT.
 * Returns 0, or an error and then never calls back.
 */
int stat_in_time(struct runtime *runtime, const char *path, double limit,
                 struct file_task answer);

#endif
