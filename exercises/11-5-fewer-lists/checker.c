#include "checker.h"
#include "delay.h"
#include "exercise.h"
#include "runtime.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    LONGEST = 100000,
    MOST_LISTS = 250
};

static void check_delay(uint32_t delay)
{
    uint32_t waited = effective_delay(coarse_delay(delay));
    char expected[80];
    char got[80];

    if (waited < delay || waited - delay > delay / 16) {
        snprintf(expected, sizeof expected,
                 "a wait of %" PRIu32 " to %" PRIu32 " ms", delay,
                 delay + delay / 16);
        snprintf(got, sizeof got, "a wait of %" PRIu32 " ms", waited);
        fail(expected, got);
    }
}

static void do_nothing(struct runtime *runtime, void *context)
{
    (void)runtime;
    (void)context;
}

static void report_lists(uint32_t stride)
{
    struct runtime runtime;

    OK(runtime_init(&runtime, simulated()));
    for (uint32_t delay = 1; delay <= LONGEST; delay += stride) {
        check_delay(delay);
        OK(set_timeout(&runtime, (struct task){.run = do_nothing},
                       coarse_delay(delay)));
    }
    size_t lists = runtime.timeouts.lists.heap.count;

    runtime_destroy(&runtime);
    note("none early, and none too late");
    if (lists <= MOST_LISTS) {
        note("at most %d lists", MOST_LISTS);
    } else {
        note("%zu lists", lists);
    }
}

static void example(void)
{
    report_lists(97);
    expect_example();
}

static void every_delay(void)
{
    report_lists(1);
    expect_example();
}

static void long_delays(void)
{
    for (uint32_t delay = INT32_MAX; delay > LONGEST; delay -= delay / 50) {
        check_delay(delay);
    }
}

const struct scenario scenarios[] = {
    {example, "few lists, and no timeout early or more than a sixteenth late",
     "set timeouts for 1 ms, 98 ms, 195 ms and so on, up to 100 s"},
    {every_delay, "the promises hold for every delay",
     "set a timeout for each delay from 1 ms to 100 s"},
    {long_delays, "even the longest timeout is never early",
     "try delays up to 2147483647 ms"},
    {0}};
