#include "checker.h"
#include "exercise.h"

static struct loop loop;
static struct latch latch;
static struct timer opener;
static struct timer other;

static void open_latch(struct loop *running, struct timer *timer)
{
    (void)timer;
    note("opened");
    latch_open(running, &latch);
}

static void ring(struct loop *running, struct timer *timer)
{
    (void)timer;
    print_line(&running->core, "timer");
}

static void begin(void)
{
    latch = (struct latch){0};
    opener = (struct timer){.callback = open_latch};
    other = (struct timer){.callback = ring};
    OK(loop_init(&loop, simulated()));
    OK(timer_start(&loop.timers, &other, 100));
}

static void wait_on_latch(void)
{
    OK(latch_wait(&loop, &latch));
    note("waited");
}

static void run_to_the_end(void)
{
    OK(loop_run(&loop));
    note("ran");
    loop_destroy(&loop);
}

static void example(void)
{
    begin();
    latch_open(&loop, &latch);
    wait_on_latch();
    run_to_the_end();
    expect_example();
}

static void opened_while_waiting(void)
{
    begin();
    OK(timer_start(&loop.timers, &opener, 50));
    wait_on_latch();
    run_to_the_end();
    expect_output("opened waited timer ran");
}

static void opened_in_another_run(void)
{
    begin();
    OK(timer_start(&loop.timers, &opener, 50));
    run_to_the_end();
    expect_output("opened timer ran");
}

static void opened_after_giving_up(void)
{
    begin();
    wait_on_latch();
    latch_open(&loop, &latch);
    OK(timer_start(&loop.timers, &other, 100));
    run_to_the_end();
    expect_output("timer waited timer ran");
}

static const char rule[] = "opening a latch cuts short only its own wait";

const struct scenario scenarios[] = {
    {example, rule, "open the latch, wait on it, then run for a 100 ms timer"},
    {opened_while_waiting, "a wait ends when the latch opens",
     "wait on a latch that opens at 50 ms, beside a 100 ms timer"},
    {opened_in_another_run, rule,
     "nobody waits; the latch opens at 50 ms in a run with a 100 ms timer"},
    {opened_after_giving_up, rule,
     "a wait runs out of work; then open the latch, and run for another timer"},
    {0}};
