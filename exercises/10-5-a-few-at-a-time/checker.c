#include "checker.h"
#include "exercise.h"
#include "slow_jobs.h"

static struct slow_job *jobs;

static struct promise *start(struct runtime *runtime, size_t number)
{
    struct slow_job *job = jobs;

    for (size_t i = 0; i < number && job->name != NULL; i++) {
        job++;
    }
    expect(job->name != NULL, "a job's number", "one that is too large");
    expect(job->promise == NULL, "each job to start once", "a second start");
    note("%s starts at %d", job->name, (int)runtime->loop.core.now);
    return slow_job_start(runtime, job);
}

static struct outcome drop_value(struct runtime *runtime, struct value value,
                                 void *context)
{
    (void)runtime;
    (void)value;
    (void)context;
    return returns(UNDEFINED);
}

static void call(struct runtime *runtime, void *batch)
{
    print_outcome(runtime, promise_then(run_batch(runtime, batch),
                                        (struct handler){.run = drop_value}));
}

static void run(size_t limit, struct slow_job *given)
{
    struct batch batch = {.start = start, .limit = limit};

    jobs = given;
    while (jobs[batch.count].name != NULL) {
        batch.count++;
    }
    int kept =
        run_and_count_kept(simulated(), (struct task){call, &batch, NULL});

    expect_number("objects never freed", kept, 0);
    jobs = NULL;
}

static void example(void)
{
    run(2, (struct slow_job[]){{.name = "A", .ms = 50},
                               {.name = "B", .ms = 10},
                               {.name = "C", .ms = 20},
                               {.name = "D", .ms = 5},
                               {0}});
    expect_example();
}

static void too_few_jobs(void)
{
    run(MOST_AT_ONCE, (struct slow_job[]){{.name = "A", .ms = 8}, {0}});
    expect_output("A starts at 0 | fulfilled at 8");
}

static void no_jobs(void)
{
    run(3, (struct slow_job[]){{0}});
    expect_output("fulfilled at 0");
}

static void one_fails(void)
{
    run(2, (struct slow_job[]){{.name = "A", .ms = 30},
                               {.name = "B", .ms = 10, .fails = true},
                               {.name = "C", .ms = 5},
                               {0}});
    expect_output("A starts at 0 | B starts at 0 | rejected with B at 10");
}

const struct scenario scenarios[] = {
    {example, "a job starts as soon as fewer than `limit` are in progress",
     "the limit is 2; A to D take 50, 10, 20 and 5 ms"},
    {too_few_jobs, "there may be fewer jobs than the limit",
     "the limit is 8; there is one job"},
    {no_jobs, "an empty batch succeeds at once", "there are no jobs"},
    {one_fails, "a failure rejects the batch, and nothing more starts",
     "the limit is 2; B fails at 10 ms, while A is running and C is waiting"},
    {0}};
