#include "checker.h"
#include "exercise.h"
#include "stack_level.h"

/** A job that prints its label, and queues whichever others it names. */
struct step {
    const char *label;
    struct step *timeout, *immediate, *tick;
    uint64_t delay;    /* If this one is a timeout. */
    uint64_t blocks;   /* How long it takes. */
    uint64_t turn, ms; /* When it ran. */
    struct mini_job job;
};

static void perform(struct mini *mini, struct mini_job *job);

static struct mini_job *job_of(struct step *step)
{
    step->job = (struct mini_job){.run = perform, .context = step};
    return &step->job;
}

static void perform(struct mini *mini, struct mini_job *job)
{
    struct step *step = job->context;

    step->turn = mini->loop->core.turn;
    step->ms = observed.simulation.now;
    if (step->timeout != NULL) {
        OK(mini_set_timeout(mini, job_of(step->timeout), step->timeout->delay));
    }
    if (step->immediate != NULL) {
        mini_set_immediate(mini, job_of(step->immediate));
    }
    if (step->tick != NULL) {
        mini_next_tick(mini, job_of(step->tick));
    }
    note("%s", step->label);
    core_block(&mini->loop->core, step->blocks);
}

static void run(struct step *script)
{
    struct loop loop;
    struct mini mini;

    OK(loop_init(&loop, simulated()));
    mini_init(&mini, &loop);
    mini_call(&mini, job_of(script));
    OK(loop_run(&loop));
    loop_destroy(&loop);
}

static void example(void)
{
    struct step two = {"2", .delay = 100}, three = {.label = "3"};
    struct step four = {.label = "4"}, six = {"6", .delay = 100};
    struct step seven = {.label = "7"}, eight = {.label = "8"};
    struct step one = {"1", .timeout = &two, &three, &four};
    struct step five = {"5", .timeout = &six, &seven, &eight};
    struct step nine = {"9", .immediate = &one, .tick = &five};

    run(&nine);
    expect_example();
}

static void newcomer_waits(void)
{
    struct step timer = {"timer", .delay = 1}, second = {.label = "second"};
    struct step first = {"first", .timeout = &timer, &second, .blocks = 5};
    struct step script = {"script", .immediate = &first};

    run(&script);
    expect_output("script first timer second");
}

static void immediate_alone(void)
{
    struct step second = {.label = "second"};
    struct step first = {"first", .immediate = &second};
    struct step script = {"script", .immediate = &first};

    run(&script);
    expect_output("script first second");
}

static void sleeps_afterwards(void)
{
    struct step timer = {"timer", .delay = 500}, now = {.label = "immediate"};
    struct step script = {"script", .timeout = &timer, &now};

    run(&script);
    expect_number("the time of the immediate", (int64_t)now.ms, 0);
    expect_number("the turn of the timer", (int64_t)timer.turn, 2);
}

static void tick_between_timers(void)
{
    struct step tick = {.label = "tick"}, b = {"b", .delay = 10};
    struct step a = {"a", .tick = &tick, .delay = 10};
    struct step start_b = {"start", .timeout = &b};
    struct step script = {"script", .timeout = &a, .tick = &start_b};

    run(&script);
    expect_output("script start a tick b");
}

static void extend_the_chain(struct mini *mini, struct mini_job *job)
{
    int *links = job->context;

    expect_level_stack(*links);
    if (++*links < LONG_CHAIN) {
        mini_next_tick(mini, job);
    }
}

static void long_chain(void)
{
    struct loop loop;
    struct mini mini;
    int links = 0;
    struct mini_job job = {.run = extend_the_chain, .context = &links};

    OK(loop_init(&loop, simulated()));
    mini_init(&mini, &loop);
    mini_call(&mini, &job);
    expect_number("the number of jobs that ran", links, LONG_CHAIN);
    loop_destroy(&loop);
}

static void run_twice(struct mini *mini, struct mini_job *job)
{
    note("%s in turn %d", (char *)job->context, (int)mini->loop->core.turn);
    if (mini->loop->core.turn == 1) {
        mini_set_immediate(mini, job);
    }
}

static void requeued(void)
{
    struct loop loop;
    struct mini mini;
    struct mini_job a = {.run = run_twice, .context = "a"};
    struct mini_job b = {.run = run_twice, .context = "b"};

    OK(loop_init(&loop, simulated()));
    mini_init(&mini, &loop);
    mini_set_immediate(&mini, &a);
    mini_set_immediate(&mini, &b);
    OK(loop_run(&loop));
    loop_destroy(&loop);
    expect_output("a in turn 1 | b in turn 1 | a in turn 2 | b in turn 2");
}

const struct scenario scenarios[] = {
    {example, "ticks follow every job, and immediates run in check",
     "the nine-number puzzle"},
    {newcomer_waits, "an immediate queued during check waits for the next turn",
     "a slow immediate starts a 1 ms timer and queues a second immediate"},
    {immediate_alone, "a waiting immediate keeps the loop alive",
     "an immediate queues another, and there is nothing else"},
    {sleeps_afterwards, "poll sleeps exactly when no immediate is waiting",
     "an immediate and a 500 ms timer"},
    {tick_between_timers, "ticks run between two timers of one pass",
     "timers a and b are due together, and a queues a tick"},
    {requeued, "an immediate may queue its own job again",
     "immediates a and b each queue themselves once more"},
    {long_chain, "a chain of ticks may be of any length",
     "a job queues itself as a tick, 20,000 times"},
    {0}};
