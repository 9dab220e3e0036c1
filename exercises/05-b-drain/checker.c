#include "drain.h"
#include "scripts.h"
#include "stack_level.h"

static struct runtime subject;
static int count;

static void drain_once(void)
{
    bool finished =
        drain_ticks_and_microtasks(&subject.ticks, &subject.microtasks);

    note("%s", finished ? "true" : "false");
}

/** Runs a script and then a single drain, with no loop to tidy up after it. */
static void expect_drain(struct task task, const char *output)
{
    OK(runtime_init(&subject, simulated()));
    task.run(&subject, NULL);
    drain_once();
    expect_output(output);
    runtime_destroy(&subject);
}

SCRIPT(queue_a_microtask)
{
    OK(queue_microtask(runtime, say("microtask")));
}

static void microtask_alone(void)
{
    expect_drain(TASK(queue_a_microtask), "microtask true");
}

SCRIPT(queue_both)
{
    queue_a_microtask(runtime, NULL);
    OK(next_tick(runtime, say("tick")));
}

static void ticks_first(void)
{
    expect_drain(TASK(queue_both), "tick microtask true");
}

SCRIPT(m1)
{
    note("m1");
    OK(next_tick(runtime, say("t3")));
    OK(queue_microtask(runtime, say("m3")));
}

SCRIPT(t1)
{
    note("t1");
    OK(queue_microtask(runtime, say("m2")));
    OK(next_tick(runtime, say("t2")));
}

SCRIPT(two_queues)
{
    OK(set_immediate(runtime, say("immediate")));
    OK(queue_microtask(runtime, TASK(m1)));
    OK(next_tick(runtime, TASK(t1)));
    note("script");
}

static void example(void)
{
    OK(run_script_with(simulated(), TASK(two_queues)));
    expect_example();
}

static void one_drain(void)
{
    expect_drain(TASK(two_queues), "script t1 t2 m1 m2 m3 t3 true");
}

SCRIPT(queue_the_other_kind)
{
    expect_level_stack(count);
    if (++count == LONG_CHAIN) {
        note("last");
    } else if (count % 2 == 0) {
        OK(next_tick(runtime, TASK(queue_the_other_kind)));
    } else {
        OK(queue_microtask(runtime, TASK(queue_the_other_kind)));
    }
}

static void long_chain(void)
{
    count = 0;
    expect_drain(TASK(queue_the_other_kind), "last true");
}

SCRIPT(thrower)
{
    queue_both(runtime, NULL);
    throw_error(runtime, error_value("boom"));
}

SCRIPT(queue_a_thrower)
{
    OK(next_tick(runtime, TASK(thrower)));
}

SCRIPT(throw_in_two_drains)
{
    process_on(runtime, ON_UNCAUGHT_EXCEPTION, say("thrown"));
    queue_a_thrower(runtime, NULL);
    drain_once();
    OK(queue_microtask(runtime, TASK(queue_a_thrower)));
}

static void throwing(void)
{
    expect_drain(TASK(throw_in_two_drains),
                 "thrown false tick microtask thrown false");
}

const struct scenario scenarios[] = {
    {microtask_alone, "microtasks run even if there is no tick",
     "queue one microtask; drain, and print what that returns"},
    {ticks_first, "the ticks go first", "queue a microtask, and then a tick"},
    {example, "each queue is emptied before the other has a turn",
     "tick t1 queues m2 and t2; microtask m1 queues t3 and m3"},
    {one_drain, "a drain returns true only when both queues are empty",
     "the example's script, followed by a single drain"},
    {long_chain, "the queues may take any number of turns, on a level stack",
     "a microtask queues a tick, which queues a microtask, 20,000 in all"},
    {throwing, "a tick that throws ends the drain, which returns false",
     "a tick queues one of each and throws; in the next drain, a microtask "
     "queues such a tick"},
    {0}};
