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

static struct promise *start_other(struct runtime *runtime, size_t number)
{
    return start(runtime, number + 2);
}

static void call_both(struct runtime *runtime, void *context)
{
    struct batch *batches = context;

    call(runtime, &batches[0]);
    call(runtime, &batches[1]);
}

static void two_batches(void)
{
    struct batch batches[] = {{.start = start, .count = 2, .limit = 1},
                              {.start = start_other, .count = 1, .limit = 1}};
    struct slow_job given[] = {{.name = "A", .ms = 10},
                               {.name = "B", .ms = 30},
                               {.name = "C", .ms = 20},
                               {0}};

    jobs = given;
    int kept = run_and_count_kept(simulated(),
                                  (struct task){call_both, batches, NULL});

    jobs = NULL;
    expect_output("A starts at 0 | C starts at 0 | B starts at 10 | "
                  "fulfilled at 20 | fulfilled at 40");
    expect_number("objects never freed", kept, 0);
}

static void last_fails(void)
{
    run(2, (struct slow_job[]){{.name = "A", .ms = 10},
                               {.name = "B", .ms = 20},
                               {.name = "C", .ms = 30, .fails = true},
                               {0}});
    expect_output("A starts at 0 | B starts at 0 | C starts at 10 | "
                  "rejected with C at 40");
}

const struct scenario scenarios[] = {
    {example, "a job starts as soon as fewer than `limit` are in progress",
     "the limit is 2; A to D take 50, 10, 20 and 5 ms"},
    {too_few_jobs, "there may be fewer jobs than the limit",
     "the limit is 8; there is one job"},
    {no_jobs, "an empty batch succeeds at once", "there are no jobs"},
    {one_fails, "a failure rejects the batch, and nothing more starts",
     "the limit is 2; B fails at 10 ms, while A is running and C is waiting"},
    {two_batches, "two batches do not disturb each other",
     "each has a limit of 1; one is A (10 ms) and B (30), the other C (20)"},
    {last_fails, "a failure rejects the batch, even if it is the last job's",
     "the limit is 2; A and B succeed, and C fails when nothing is left to "
     "start"},
    {0}};
