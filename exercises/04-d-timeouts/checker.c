#include "scripts.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

static bool out_of_memory;
static struct timeout mine;

void *__real_realloc(void *block, size_t size);

void *__wrap_realloc(void *block, size_t size)
{
    return out_of_memory ? NULL : __real_realloc(block, size);
}

static int start_mine(struct runtime *runtime, struct task task, double delay)
{
    return timeout_start(&runtime->timeouts, &mine, task, delay);
}

SCRIPT(set_two)
{
    OK(set_timeout(runtime, say_time("b"), 30));
    OK(set_timeout(runtime, say_time("a"), 10));
}

static void two(void)
{
    expect_script(TASK(set_two), "a at 10 | b at 30");
}

static void fan_out(struct runtime *runtime, void *context)
{
    char **labels = context;

    print_label(runtime, labels[0]);
    OK(set_timeout(runtime, say(labels[1]), 100));
    OK(set_immediate(runtime, say(labels[2])));
    OK(next_tick(runtime, say(labels[3])));
}

SCRIPT(nine_numbers)
{
    static char *first[] = {"1", "2", "3", "4"};
    static char *second[] = {"5", "6", "7", "8"};

    OK(set_immediate(runtime, (struct task){fan_out, first, "1"}));
    OK(next_tick(runtime, (struct task){fan_out, second, "5"}));
    print_label(runtime, "9");
}

static void example(void)
{
    OK(run_script_with(simulated(), TASK(nine_numbers)));
    expect_example();
}

SCRIPT(queue_a_tick)
{
    OK(next_tick(runtime, say("tick")));
}

SCRIPT(expect_none_owned)
{
    note("second");
    expect(list_is_empty(&runtime->timeouts.owned),
           "no timeout left by the time that the second's task runs",
           "one that is still held");
}

SCRIPT(due_together)
{
    OK(set_timeout(runtime, TASK(queue_a_tick), 10));
    OK(set_timeout(runtime, TASK(expect_none_owned), 10));
}

static void drained(void)
{
    expect_script(TASK(due_together), "tick second");
}

SCRIPT(odd_delays)
{
    OK(set_timeout(runtime, say_time("2.9"), 2.9));
    OK(set_timeout(runtime, say_time("0"), 0));
    OK(set_timeout(runtime, say_time("Infinity"), INFINITY));
}

static void delays(void)
{
    expect_script(TASK(odd_delays), "0 at 1 | Infinity at 1 | 2.9 at 2");
}

SCRIPT(slow_script)
{
    core_block(&runtime->loop.core, 40);
    set_two(runtime, NULL);
}

static void fresh_clock(void)
{
    expect_script(TASK(slow_script), "a at 50 | b at 70");
}

SCRIPT(clear_and_restart)
{
    mine = (struct timeout){0};
    timeout_clear(&runtime->timeouts, &mine);
    OK(start_mine(runtime, say_time("cleared"), 5));
    timeout_clear(&runtime->timeouts, &mine);
    timeout_clear(&runtime->timeouts, &mine);
    expect(!loop_is_alive(&runtime->loop), "a loop with no reason to go on",
           "one that is alive");
    set_two(runtime, NULL);
    OK(start_mine(runtime, say_time("old"), 5));
    OK(start_mine(runtime, say_time("new"), 20));
}

static void clearing(void)
{
    expect_script(TASK(clear_and_restart), "a at 10 | new at 20 | b at 30");
}

static void free_itself(struct runtime *runtime, void *timeout)
{
    free(timeout);
    print_with_time(runtime, "freed");
}

static void restart_itself(struct runtime *runtime, void *timeout)
{
    print_with_time(runtime, "restarted");
    OK(timeout_start(&runtime->timeouts, timeout,
                     (struct task){free_itself, timeout, NULL}, 5));
}

SCRIPT(own_timeout)
{
    struct timeout *timeout = calloc(1, sizeof *timeout);

    expect(timeout != NULL, "memory for the checker", "none");
    restart_itself(runtime, timeout);
    OK(timeout_start(&runtime->timeouts, timeout,
                     (struct task){restart_itself, timeout, NULL}, 5));
}

static void ownership(void)
{
    expect_script(TASK(own_timeout),
                  "restarted at 0 | restarted at 5 | freed at 10");
}

SCRIPT(start_badly)
{
    mine = (struct timeout){0};
    out_of_memory = true;
    int result = start_mine(runtime, say_time("lost"), 5);

    out_of_memory = false;
    expect_number("the result with no memory", result, -ENOMEM);
    timeout_clear(&runtime->timeouts, &mine);
    core_block(&runtime->loop.core, 40);
    OK(start_mine(runtime, say_time("old"), 5));
    OK(start_mine(runtime, say_time("kept"), 0));
    expect_number("the result with no function",
                  start_mine(runtime, (struct task){0}, 5), -EINVAL);
}

static void refusals(void)
{
    expect_script(TASK(start_badly), "kept at 41");
}

SCRIPT(restart_late)
{
    core_block(&runtime->loop.core, 40);
    OK(start_mine(runtime, say_time("restarted"), 100));
}

SCRIPT(wait_and_restart)
{
    mine = (struct timeout){0};
    OK(start_mine(runtime, say_time("old"), 100));
    OK(set_timeout(runtime, TASK(restart_late), 10));
    OK(set_timeout(runtime, say_time("other"), 120));
}

static void slow_restart(void)
{
    expect_script(TASK(wait_and_restart), "other at 120 | restarted at 150");
}

const struct scenario scenarios[] = {
    {two, "a timeout's task runs when its delay has passed",
     "b is set for 30 ms, and a for 10 ms"},
    {example, "timeouts take their place among ticks and immediates",
     "the nine-number puzzle"},
    {drained,
     "a timeout of yours is freed before its task runs, and a drain follows "
     "its task",
     "two timeouts are due together, and the first queues a tick"},
    {delays, "a delay loses its fraction, and one that is out of range is 1 ms",
     "delays of 2.9, 0 and Infinity"},
    {fresh_clock, "the wait counts from a fresh reading of the clock",
     "a script takes 40 ms, then sets b for 30 ms and a for 10 ms"},
    {clearing, "clearing cancels a timeout, and restarting replaces it",
     "clear one before, during and after a wait; then start it for 5 ms and "
     "again for 20 ms, beside a and b"},
    {slow_restart, "a restart counts from a fresh reading too",
     "at 10 ms a callback takes 40 ms, then restarts a waiting timeout for "
     "100; another is due at 120"},
    {ownership, "a task may restart or free its own timeout",
     "a timeout restarts itself, and frees itself the next time"},
    {refusals, "a start that is refused changes nothing",
     "start with no memory, and clear; at 40 ms start old, then kept, then a "
     "task with no function"},
    {0}};
