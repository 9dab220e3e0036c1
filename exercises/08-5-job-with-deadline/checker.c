#include "checker.h"
#include "exercise.h"

#include <errno.h>

static struct loop loop;

static void answer(struct loop *self, int status)
{
    const char *what = status == 0            ? "done"
                       : status == -ETIMEDOUT ? "timed out"
                       : status == -ECANCELED ? "cancelled"
                                              : "some other error";

    note("%s at %d", what, (int)self->core.now);
}

static void work(struct job *job)
{
    (void)job;
    note("working");
}

static void begin(void)
{
    OK(loop_init(&loop, simulated()));
    loop.pool.staff = POOL_BY_HAND;
}

/** Plays a pool thread, if there is a job for one. */
static void do_oldest_job(void)
{
    struct link *oldest = list_first(&loop.pool.waiting);

    if (oldest != NULL) {
        OK(pool_finish(&loop.pool, CONTAINER_OF(oldest, struct job, link)));
    }
}

static void turn_at(uint64_t ms)
{
    observed.simulation.now = ms;
    OK(loop_run_mode(&loop, RUN_NOWAIT));
}

static void end(void)
{
    expect(!loop_is_alive(&loop), "nothing left to do", "a loop still alive");
    loop_destroy(&loop);
}

static void example(void)
{
    begin();
    OK(errand_start(&loop, work, 100, answer));
    OK(errand_start(&loop, work, 100, answer));
    do_oldest_job();
    turn_at(0);
    turn_at(100);
    do_oldest_job();
    turn_at(150);
    expect_example();
    end();
}

/** The loop goes on turning while a thread is in the middle of this. */
static void work_slowly(struct job *job)
{
    turn_at(100);
    expect(job->work == work_slowly, "the job as it was", "a changed one");
    note("still working");
}

static void too_late_to_cancel(void)
{
    begin();
    OK(errand_start(&loop, work_slowly, 100, answer));
    do_oldest_job();
    turn_at(300);
    expect_output("timed out at 100 | still working");
    end();
}

static void in_good_time(void)
{
    begin();
    OK(errand_start(&loop, work, 100, answer));
    do_oldest_job();
    turn_at(99);
    expect_output("working | done at 99");
    end();
}

static void shut_down(void)
{
    begin();
    OK(errand_start(&loop, work, 100, answer));
    loop_destroy(&loop);
    expect_output("cancelled at 0");
}

const struct scenario scenarios[] = {
    {example, "an errand is answered once, by its job or by its deadline",
     "one errand is finished at once; another still waits at 100 ms"},
    {too_late_to_cancel,
     "a job that has begun keeps its memory, but gives no second answer",
     "the time is up at 100 ms, in the middle of the work"},
    {in_good_time, "a job that is in time leaves no timer behind",
     "the job is reported at 99 ms"},
    {shut_down, "a job that is cancelled by someone else is answered too",
     "the loop is destroyed while the job waits"},
    {0}};
