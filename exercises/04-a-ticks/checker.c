#include "scripts.h"
#include "stack_level.h"

#include <errno.h>

static bool out_of_memory;
static int count;

void *__real_realloc(void *block, size_t size);

void *__wrap_realloc(void *block, size_t size)
{
    return out_of_memory ? NULL : __real_realloc(block, size);
}

SCRIPT(queue_one)
{
    expect_number("the result", next_tick(runtime, say("tick")), 0);
    note("script");
}

static void one(void)
{
    expect_script(TASK(queue_one), "script tick");
}

SCRIPT(a)
{
    note("a");
    OK(next_tick(runtime, say("c")));
}

SCRIPT(queue_a_and_b)
{
    OK(next_tick(runtime, TASK(a)));
    OK(next_tick(runtime, say("b")));
    note("script");
}

static void example(void)
{
    OK(run_script_with(simulated(), TASK(queue_a_and_b)));
    expect_example();
}

static void one_run(void)
{
    struct runtime runtime;

    OK(runtime_init(&runtime, simulated()));
    expect(ticks_run(&runtime.ticks), "true, for an empty queue", "false");
    queue_a_and_b(&runtime, NULL);
    expect(ticks_run(&runtime.ticks), "true, once it is empty", "false");
    expect_output("script a b c");
    runtime_destroy(&runtime);
}

SCRIPT(queue_two_more)
{
    expect_level_stack(count);
    for (int i = 0; i < 2 && ++count < LONG_CHAIN; i++) {
        OK(next_tick(runtime, TASK(queue_two_more)));
    }
}

static void long_chain(void)
{
    struct runtime runtime;

    count = 0;
    OK(runtime_init(&runtime, simulated()));
    OK(next_tick(&runtime, TASK(queue_two_more)));
    ticks_run(&runtime.ticks);
    expect(count >= LONG_CHAIN, "all of them run", "a run that ends early");
    runtime_destroy(&runtime);
}

SCRIPT(queue_badly)
{
    expect_number("the result with no function",
                  next_tick(runtime, (struct task){0}), -EINVAL);
    out_of_memory = true;
    int result = next_tick(runtime, say("lost"));

    out_of_memory = false;
    expect_number("the result with no memory", result, -ENOMEM);
    OK(next_tick(runtime, say("kept")));
}

static void refusals(void)
{
    expect_script(TASK(queue_badly), "kept");
}

SCRIPT(thrower)
{
    throw_error(runtime, error_value("boom"));
}

static void throwing(void)
{
    struct runtime runtime;

    OK(runtime_init(&runtime, simulated()));
    process_on(&runtime, ON_UNCAUGHT_EXCEPTION, say("thrown"));
    OK(next_tick(&runtime, TASK(thrower)));
    OK(next_tick(&runtime, say("next")));
    for (int run = 0; run < 2; run++) {
        note("%s", ticks_run(&runtime.ticks) ? "true" : "false");
    }
    expect_output("thrown false next true");
    OK(next_tick(&runtime, TASK(thrower)));
    expect(!ticks_run(&runtime.ticks), "false, though the last tick threw",
           "true");
    runtime_destroy(&runtime);
}

const struct scenario scenarios[] = {
    {one, "a tick is queued, and runs after the script",
     "a script queues one tick, then prints"},
    {example, "ticks run oldest first",
     "a script queues a and b, and a queues c"},
    {one_run, "a run goes on until the ring is empty, and returns true",
     "call ticks_run() with no ticks; queue a and b, where a queues c; call it "
     "once more"},
    {long_chain, "there is no limit, and the stack does not grow",
     "each tick queues two more, 20,000 in all"},
    {refusals, "a tick that is refused is not queued",
     "queue a task with no function, one with no memory, and a good one"},
    {throwing, "a tick that throws ends the run, which returns false",
     "the first of two ticks throws; run twice; then a lone tick throws"},
    {0}};
