#include "checker.h"
#include "delay_monitor.h"
#include "loop.h"

#include <errno.h>

static struct loop loop;
static struct delay_monitor monitor;
static bool out_of_memory;

void *__real_realloc(void *block, size_t size);

void *__wrap_realloc(void *block, size_t size)
{
    return out_of_memory ? NULL : __real_realloc(block, size);
}

static void set_up(void)
{
    monitor = (struct delay_monitor){0};
    OK(loop_init(&loop, simulated()));
}

static void block(struct loop *given, struct timer *timer)
{
    core_block(&given->core, *(uint64_t *)timer->context);
    loop_stop(given);
}

/** Runs the loop until `ms` on the clock, and then blocks for `blocked`. */
static void run_until(uint64_t ms, uint64_t blocked)
{
    struct timer timer = {.callback = block, .context = &blocked};

    OK(timer_start(&loop.timers, &timer, ms - loop.core.now));
    OK(loop_run(&loop));
}

static void finish(void)
{
    delay_monitor_stop(&monitor);
    note("%d gaps, from %d to %d ms, %d ms in all", (int)monitor.gaps.count,
         (int)monitor.gaps.min, (int)monitor.gaps.max, (int)monitor.gaps.sum);
    expect(timers_next_delay(&loop.timers) < 0, "no timer after the stop",
           "one is still active");
    loop_destroy(&loop);
}

static void example(void)
{
    set_up();
    OK(delay_monitor_start(&monitor, &loop.timers, 10));
    run_until(25, 100);
    run_until(150, 0);
    finish();
    expect_example();
}

static void passenger(void)
{
    set_up();
    OK(delay_monitor_start(&monitor, &loop.timers, 10));
    expect(!loop_is_alive(&loop), "a loop with nothing to keep it alive",
           "the monitor does");
    loop_destroy(&loop);
}

static void late_start(void)
{
    set_up();
    core_block(&loop.core, 500);
    OK(delay_monitor_start(&monitor, &loop.timers, 20));
    core_block(&loop.core, 70);
    run_until(600, 0);
    finish();
    expect_output("2 gaps, from 20 to 70 ms, 90 ms in all");
}

static void overdue(void)
{
    set_up();
    delay_monitor_stop(&monitor);
    OK(delay_monitor_start(&monitor, &loop.timers, 10));
    run_until(15, 6);
    delay_monitor_stop(&monitor);
    core_block(&loop.core, 500);
    finish();
    expect_output("2 gaps, from 10 to 11 ms, 21 ms in all");

    set_up();
    OK(delay_monitor_start(&monitor, &loop.timers, 10));
    core_block(&loop.core, 10);
    finish();
    expect_output("0 gaps, from 0 to 0 ms, 0 ms in all");
}

static void restart(void)
{
    set_up();
    OK(delay_monitor_start(&monitor, &loop.timers, 10));
    run_until(25, 0);
    delay_monitor_stop(&monitor);
    run_until(1000, 0);
    OK(delay_monitor_start(&monitor, &loop.timers, 1));
    core_block(&loop.core, 3);
    finish();
    expect_output("3 gaps, from 3 to 10 ms, 23 ms in all");
}

static void refusals(void)
{
    set_up();
    expect_number("the result for 0 ms",
                  delay_monitor_start(&monitor, &loop.timers, 0), -EINVAL);
    expect_number("the result for 10 ms",
                  delay_monitor_start(&monitor, &loop.timers, 10), 0);
    run_until(5, 0);
    expect_number("the result of a second start",
                  delay_monitor_start(&monitor, &loop.timers, 3), -EINVAL);
    run_until(25, 0);
    finish();
    expect_output("2 gaps, from 10 to 10 ms, 20 ms in all");
}

static void no_memory(void)
{
    set_up();
    out_of_memory = true;
    int result = delay_monitor_start(&monitor, &loop.timers, 10);

    out_of_memory = false;
    expect_number("the result", result, -ENOMEM);
    loop_destroy(&loop);
}

const struct scenario scenarios[] = {
    {example, "each beat records the time since the last",
     "beat every 10 ms until 150 ms; block from 25 ms to 125 ms"},
    {passenger, "the monitor does not keep the loop alive",
     "start it, and nothing else"},
    {late_start, "the first gap counts from the start, and from no earlier",
     "block for 500 ms, start with 20 ms, block for 70 ms, and run until 600 "
     "ms"},
    {overdue,
     "stopping records a gap only if its beat is overdue, and only once",
     "stop 11 ms after a beat, twice; in another run, 10 ms after the start"},
    {restart, "a restarted monitor adds to the same histogram",
     "beat every 10 ms until 25 ms, then restart and block for 3 ms"},
    {refusals, "a resolution of 0 and a second start are refused",
     "start with 0 ms, then 10 ms, and later 3 ms"},
    {no_memory, "if the timer cannot be started, its error is the result",
     "start when the heap of timers cannot grow"},
    {0}};
