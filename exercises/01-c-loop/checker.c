#include "checker.h"
#include "loop.h"

static struct loop loop;
static struct timer a, b, c;

static void ring(struct loop *given, struct timer *timer)
{
    note("turn %d: %s at %d", (int)given->core.turn, (char *)timer->context,
         (int)given->core.now);
}

static void note_sleep(void *context, uint64_t ms)
{
    (void)context;
    if (ms > 0) {
        note("turn %d: sleep %lld", (int)loop.core.turn, (long long)ms);
    }
    observed.simulation.now += ms;
}

static void show_sleeps(void)
{
    loop.core.clock.sleep = note_sleep;
}

static void start(struct timer *timer, char *name, uint64_t delay)
{
    *timer = (struct timer){.callback = ring, .context = name};
    trace_name(&loop.core, timer, name);
    OK(timer_start(&loop.timers, timer, delay));
}

static void run(void)
{
    expect_number("the result", loop_run(&loop), 0);
    expect_number("timers left", (int64_t)loop.core.alive, 0);
}

static void one_timer(void)
{
    OK(loop_init(&loop, simulated()));
    show_sleeps();
    start(&a, "eggs", 300);
    run();
    expect_output("turn 1: sleep 300 | turn 1: eggs at 300");
    loop_destroy(&loop);
}

static void example(void)
{
    OK(loop_init(&loop, simulated()));
    start(&a, "eggs", 300);
    start(&b, "toast", 100);
    start(&c, "tea", 100);
    run();
    expect_example();
    loop_destroy(&loop);
}

static void no_timers(void)
{
    OK(loop_init(&loop, simulated()));
    show_sleeps();
    run();
    expect_number("turns", (int64_t)loop.core.turn, 0);
    expect_output("");
    loop_destroy(&loop);
}

static void change_the_menu(struct loop *given, struct timer *timer)
{
    ring(given, timer);
    timer_stop(&given->timers, &b);
    start(&b, "jam", 0);
    start(&c, "coffee", 50);
}

static void meddling(void)
{
    OK(loop_init(&loop, simulated()));
    start(&a, "toast", 100);
    start(&b, "porridge", 9000);
    a.callback = change_the_menu;
    run();
    expect_output(
        "turn 1: toast at 100 | turn 2: jam at 100 | turn 3: coffee at 150");
    expect_number("the time at the end", (int64_t)observed.simulation.now, 150);
    loop_destroy(&loop);
}

static void run_twice(void)
{
    OK(loop_init(&loop, simulated()));
    show_sleeps();
    start(&a, "lunch", 10);
    run();
    start(&a, "dinner", 10);
    run();
    expect_output("turn 1: sleep 10 | turn 1: lunch at 10 | turn 2: sleep 10 | "
                  "turn 2: dinner at 20");
    loop_destroy(&loop);
}

static void dawdle(struct loop *given, struct timer *timer)
{
    ring(given, timer);
    observed.simulation.now += 50;
    core_update_time(&given->core, READ_BY_PROGRAM);
}

static void overdue(void)
{
    OK(loop_init(&loop, simulated()));
    show_sleeps();
    start(&a, "toast", 100);
    start(&b, "tea", 120);
    a.callback = dawdle;
    run();
    expect_output(
        "turn 1: sleep 100 | turn 1: toast at 100 | turn 2: tea at 150");
    loop_destroy(&loop);
}

const struct scenario scenarios[] = {
    {one_timer,
     "a turn sleeps until the first deadline, then makes a pass; the loop ends "
     "as soon as its last timer has fired",
     "one timer, of 300 ms"},
    {example, "the loop counts its turns, and goes on while timers are left",
     "toast and tea are due at 100 ms, and eggs at 300"},
    {no_timers, "with no timers, the loop makes no turn", "run an empty loop"},
    {meddling, "each turn sees what the callbacks have started and stopped",
     "toast, at 100 ms, stops porridge, and starts jam (0) and coffee (50)"},
    {overdue, "the loop does not sleep when a timer is overdue",
     "toast, at 100 ms, takes 50 ms and reads the clock; tea is due at 120"},
    {run_twice, "a turn begins by adding one to the count of turns",
     "run the loop for one timer, and then again for another"},
    {0}};
