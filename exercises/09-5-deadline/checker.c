#include "checker.h"
#include "exercise.h"
#include "slow_jobs.h"

static double limit;

/** A job of no length is one that never ends. */
static void limit_all(struct runtime *runtime, void *jobs)
{
    for (struct slow_job *job = jobs; job->name != NULL; job++) {
        struct promise *promise = job->ms > 0 ? slow_job_start(runtime, job)
                                              : promise_new(&runtime->promises);

        print_outcome(runtime, with_deadline(runtime, promise, limit));
    }
}

static void run(double ms, struct slow_job *jobs)
{
    limit = ms;
    int kept =
        run_and_count_kept(simulated(), (struct task){limit_all, jobs, NULL});

    expect_number("objects never freed", kept, 0);
    note("the loop ends at %d", (int)observed.simulation.now);
}

static void example(void)
{
    run(1000, (struct slow_job[]){{.name = "reply", .ms = 10}, {0}});
    expect_example();
}

static void too_slow(void)
{
    run(20, (struct slow_job[]){{.name = "A", .ms = 50},
                                {.name = "B", .ms = 5},
                                {.name = "C", .ms = 60, .fails = true},
                                {0}});
    expect_output("fulfilled with B at 5 | rejected with too late at 20 | "
                  "rejected with too late at 20 | the loop ends at 60");
}

static void fails_in_time(void)
{
    run(500, (struct slow_job[]){{.name = "A", .ms = 7, .fails = true}, {0}});
    expect_output("rejected with A at 7 | the loop ends at 7");
}

static void never_settles(void)
{
    run(30, (struct slow_job[]){{.name = "A"}, {0}});
    expect_output("rejected with too late at 30 | the loop ends at 30");
}

static void fails_too_late(void)
{
    struct slow_job jobs[] = {
        {.name = "A", .ms = 30, .fails = true}, {.name = "B", .ms = 90}, {0}};

    limit = 20;
    run_and_count_kept(simulated(), (struct task){limit_all, jobs, NULL});
    expect_number("the time when the process ends",
                  (int64_t)observed.simulation.now, 90);
}

static int grants = -1; /* Allocations to allow before one fails. */

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);

void *__wrap_malloc(size_t size)
{
    return grants >= 0 && grants-- == 0 ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return grants >= 0 && grants-- == 0 ? NULL : __real_calloc(count, size);
}

static void starve_each_allocation(struct runtime *runtime, void *context)
{
    struct promise *promise = promise_resolved(&runtime->promises, UNDEFINED);
    bool starved = true;

    (void)context;
    for (int granted = 0; starved; granted++) {
        grants = granted;
        with_deadline(runtime, promise, 10);
        starved = grants < 0;
    }
    grants = -1;
}

static void no_memory(void)
{
    run_and_count_kept(simulated(),
                       (struct task){.run = starve_each_allocation});
}

static void dawdle_then_limit(struct runtime *runtime, void *jobs)
{
    core_block(&runtime->loop.core, 100);
    limit_all(runtime, jobs);
}

static void slow_caller(void)
{
    struct slow_job jobs[] = {{.name = "A"}, {0}};

    limit = 30;
    run_and_count_kept(simulated(),
                       (struct task){dawdle_then_limit, jobs, NULL});
    expect_output("rejected with too late at 130");
}

const struct scenario scenarios[] = {
    {example, "an answer in time is passed on, and ends the wait",
     "the job takes 10 ms; the limit is 1000"},
    {too_slow, "a late promise is rejected at the limit, whatever it does next",
     "the limit is 20 ms; jobs end at 50, 5 and (failing) 60"},
    {fails_in_time, "a failure in time is passed on, and ends the wait",
     "the job fails after 7 ms; the limit is 500"},
    {never_settles, "the limit holds for a promise that nobody keeps",
     "the promise can never settle; the limit is 30 ms"},
    {fails_too_late, "a late failure does not end the process",
     "the limit is 20 ms; A fails at 30, while B goes on until 90"},
    {no_memory, "with no memory it returns NULL, and does not crash",
     "each allocation in with_deadline() fails in turn"},
    {slow_caller, "the limit counts from the call, however slow the caller was",
     "the script takes 100 ms, and then sets a limit of 30"},
    {0}};
