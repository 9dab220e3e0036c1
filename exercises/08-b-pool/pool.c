/*
 * Jobs go out to the threads on one list and come back on another.
 */
#include "pool_parts.h"

#include "callbacks.h"
#include "queue_names.h"

#include <errno.h>

/** Checks a new job, and counts it as a reason to stay alive. */
static int accept_job(struct pool *pool, struct job *job)
{
    if (job->work == NULL || job->done == NULL || job->lent) {
        return -EINVAL;
    }
    int error = pool->quitting ? -ECANCELED : pool_ensure_started(pool);

    if (error < 0) {
        return error;
    }
    job->lent = true;
    pool->core->alive++;
    TRACE(pool->core, .kind = TRACE_ADD, .queue = QUEUE_POOL, .subject = job,
          .text = job->name);
    return 0;
}

/** Undoes accept_job(), and calls `done`, which may free or reuse the job. */
static void return_job(struct pool *pool, struct job *job)
{
    struct core *core = pool->core;

    job->lent = false;
    core->alive--;
    TRACE(core, .kind = TRACE_RUN, .queue = QUEUE_POOL, .subject = job,
          .text = job->name);
    ALWAYS_RUN_CALLBACK(core, job->done(core->loop, job, job->status));
}

static void add_waiting(struct pool *pool, struct job *job)
{
    /* TODO */
}

int pool_submit(struct pool *pool, struct job *job)
{
    int error = accept_job(pool, job);

    if (error < 0) {
        return error;
    }
    add_waiting(pool, job);
    return pool->staff == POOL_AT_ONCE ? pool_finish(pool, job) : 0;
}

void *pool_run_worker(void *context)
{
    /* TODO. The pool is `context`. */
    return NULL;
}

void pool_report_finished(struct loop *loop, struct wakeup *wakeup)
{
    /* TODO. The pool is `wakeup->context`. */
}

int pool_finish(struct pool *pool, struct job *job)
{
    /* TODO */
    return -EBUSY;
}

int pool_cancel(struct pool *pool, struct job *job)
{
    /* TODO */
    return -EBUSY;
}
