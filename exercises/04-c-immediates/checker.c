#include "scripts.h"

#include <errno.h>

static bool out_of_memory;
static int64_t ids[3];

void *__real_realloc(void *block, size_t size);

void *__wrap_realloc(void *block, size_t size)
{
    return out_of_memory ? NULL : __real_realloc(block, size);
}

static void print_with_turn(struct runtime *runtime, void *label)
{
    note("%s in turn %d", (char *)label, (int)runtime->loop.core.turn);
}

static struct task say_turn(char *label)
{
    return (struct task){print_with_turn, label, label};
}

SCRIPT(queue_one)
{
    OK(set_immediate(runtime, say("immediate")));
    note("script");
}

static void one(void)
{
    expect_script(TASK(queue_one), "script immediate");
}

static void nothing_queued(void)
{
    struct runtime runtime;

    OK(runtime_init(&runtime, simulated()));
    expect(!loop_is_alive(&runtime.loop), "a loop with no reason to go on",
           "one that is alive");
    OK(set_immediate(&runtime, say("immediate")));
    expect(loop_run_mode(&runtime.loop, RUN_NOWAIT) == 0,
           "after one turn it has run, and nothing keeps the loop alive",
           "the loop is still alive");
    runtime_destroy(&runtime);
}

SCRIPT(a)
{
    print_with_turn(runtime, "a");
    OK(set_immediate(runtime, say_turn("c")));
    OK(next_tick(runtime, say_turn("tick")));
}

SCRIPT(queue_a_and_b)
{
    OK(set_immediate(runtime, TASK(a)));
    OK(set_immediate(runtime, say_turn("b")));
}

static void example(void)
{
    OK(run_script_with(simulated(), TASK(queue_a_and_b)));
    expect_example();
}

SCRIPT(queue_second)
{
    OK(set_immediate(runtime, say_time("second")));
}

SCRIPT(beside_a_timeout)
{
    OK(set_timeout(runtime, say_turn("timeout"), 500));
    OK(set_immediate(runtime, TASK(queue_second)));
}

static void sleeping(void)
{
    expect_script(TASK(beside_a_timeout), "second at 0 | timeout in turn 3");
}

SCRIPT(clear_the_second)
{
    immediate_clear(&runtime->immediates, ids[1]);
    OK(set_immediate(runtime, say_turn("newcomer")));
}

SCRIPT(queue_three)
{
    ids[0] = OK(set_immediate(runtime, TASK(clear_the_second)));
    ids[1] = OK(set_immediate(runtime, say_turn("second")));
    ids[2] = OK(set_immediate(runtime, say_turn("third")));
}

static void cleared(void)
{
    expect_script(TASK(queue_three), "third in turn 1 | newcomer in turn 2");
}

SCRIPT(queue_unreferenced)
{
    int64_t id = OK(set_immediate(runtime, say("unreferenced")));

    immediate_set_ref(&runtime->immediates, id, false);
    note("script");
}

static void unreferenced(void)
{
    expect_script(TASK(queue_unreferenced), "script");
}

SCRIPT(queue_badly)
{
    expect_number("the result with no function",
                  set_immediate(runtime, (struct task){0}), -EINVAL);
    out_of_memory = true;
    int64_t result = set_immediate(runtime, say("lost"));

    out_of_memory = false;
    expect_number("the result with no memory", result, -ENOMEM);
    expect(!loop_is_alive(&runtime->loop), "a loop with no reason to go on",
           "one that is alive");
    OK(set_immediate(runtime, say("kept")));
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
    process_on(&runtime, ON_UNCAUGHT_EXCEPTION, say_turn("thrown"));
    OK(set_immediate(&runtime, TASK(thrower)));
    OK(set_immediate(&runtime, TASK(a)));
    OK(loop_run_mode(&runtime.loop, RUN_NOWAIT));
    expect_output("thrown in turn 1 | a in turn 1 | tick in turn 1");
    expect_number("the number of immediates left for the next turn",
                  (int64_t)runtime.immediates.queue.count, 2);
    runtime_destroy(&runtime);
}

SCRIPT(queue_four)
{
    static char *labels[] = {"a", "b", "c", "d"};

    for (int i = 0; i < 4; i++) {
        OK(set_immediate(runtime, say_turn(labels[i])));
    }
}

static void whole_batch(void)
{
    expect_script(TASK(queue_four),
                  "a in turn 1 | b in turn 1 | c in turn 1 | d in turn 1");
}

SCRIPT(clear_the_last)
{
    immediate_clear(&runtime->immediates, ids[1]);
}

SCRIPT(queue_two_and_a_timeout)
{
    OK(set_immediate(runtime, TASK(clear_the_last)));
    ids[1] = OK(set_immediate(runtime, say("cleared")));
    OK(set_timeout(runtime, say_turn("timeout"), 500));
}

static void last_cleared(void)
{
    expect_script(TASK(queue_two_and_a_timeout), "timeout in turn 2");
}

SCRIPT(unreferenced_and_a_timeout)
{
    queue_unreferenced(runtime, NULL);
    OK(set_timeout(runtime, say("timeout"), 500));
}

static void carried_along(void)
{
    expect_script(TASK(unreferenced_and_a_timeout),
                  "script unreferenced timeout");
}

const struct scenario scenarios[] = {
    {nothing_queued,
     "an immediate runs in one turn, and with none waiting, the loop is free "
     "to end",
     "make a runtime; then queue one immediate, and make one turn"},
    {one, "a waiting immediate keeps the loop alive, and runs in check",
     "a script queues one immediate, and nothing else"},
    {whole_batch,
     "a batch is all that were waiting when it began, although the queue's "
     "count changes during the loop",
     "queue a, b, c and d, which only print"},
    {example, "a drain follows each immediate, and newcomers wait a turn",
     "queue a and b; a queues an immediate c and a tick"},
    {sleeping, "poll sleeps exactly when no immediate is waiting",
     "an immediate queues a second, beside a 500 ms timeout"},
    {cleared, "a cleared immediate is stepped over, and counts in its batch",
     "the first of three clears the second, and queues a newcomer"},
    {last_cleared, "a batch may end with a cleared immediate",
     "the first of two clears the second, beside a 500 ms timeout"},
    {unreferenced, "only a referenced immediate keeps the loop alive",
     "a script queues one immediate, and unreferences it"},
    {carried_along,
     "an unreferenced immediate runs if the loop gets to check anyway",
     "one unreferenced immediate, beside a 500 ms timeout"},
    {refusals, "an immediate that is refused changes nothing",
     "queue a task with no function, one with no memory, and a good one"},
    {throwing, "an immediate that throws does not end the batch",
     "the first of two immediates throws, and the second is the example's a"},
    {0}};
