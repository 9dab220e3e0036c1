#include "wiring.h"

enum {
    JOBS = 100000,
    JOBS_IN_FLIGHT = 1000
};

static struct loop loop;

static struct errand {
    struct job job;
    int runs; /* Not atomic: the pool must order the two threads' use of it. */
    bool cancelled;
} errands[JOBS_IN_FLIGHT];

static int jobs_submitted, jobs_done;

static void run_errand(struct job *job)
{
    CONTAINER_OF(job, struct errand, job)->runs++;
}

static void errand_done(struct loop *self, struct job *job, int status)
{
    struct errand *errand = CONTAINER_OF(job, struct errand, job);
    struct errand *another = &errands[random_below(JOBS_IN_FLIGHT)];

    CHECK_EQUAL(status, errand->cancelled ? -ECANCELED : 0);
    CHECK_EQUAL(errand->runs, !errand->cancelled);
    errand->runs = 0;
    errand->cancelled = false;
    jobs_done++;
    if (jobs_submitted < JOBS) {
        jobs_submitted++;
        SUCCEEDS(pool_submit(&self->pool, job));
    }
    another->cancelled |= pool_cancel(&self->pool, &another->job) == 0;
}

static void each_job_is_either_done_or_cancelled(void)
{
    SUCCEEDS(loop_init(&loop, real()));
    jobs_done = 0;
    jobs_submitted = JOBS_IN_FLIGHT;
    for (int i = 0; i < JOBS_IN_FLIGHT; i++) {
        errands[i].job = (struct job){.work = run_errand, .done = errand_done};
        SUCCEEDS(pool_submit(&loop.pool, &errands[i].job));
    }
    SUCCEEDS(loop_run(&loop));
    CHECK_EQUAL(jobs_done, JOBS);
    loop_destroy(&loop);
}

CASES(CASE(each_job_is_either_done_or_cancelled));
