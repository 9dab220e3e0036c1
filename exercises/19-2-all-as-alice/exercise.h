#ifndef EXERCISE_H
#define EXERCISE_H

#include "context.h"
#include "runtime.h"

/** The most tasks that may wait at once. */
#define MOST_WAITERS 8

/** Has `task` called after the next query. Returns 0, -ENOSPC or -ENOMEM. */
int batch_join(struct runtime *runtime, struct task task);

/** Forgets the tasks that are waiting. They never run. */
void batch_abandon(void);

/** Asks the database. The checker defines it. */
void send_query(struct runtime *runtime, void *context);

#endif
