#include "scripting.h"

STEP(queue_both)
{
    OK(queue_microtask(runtime, say("microtask")));
    OK(next_tick(runtime, say("tick")));
}

STEP(from_every_callback)
{
    OK(set_timeout(runtime, TASK(queue_both), 5));
    OK(set_immediate(runtime, TASK(queue_both)));
    queue_both(runtime, NULL);
}

static void ticks_come_first_after_every_callback(void)
{
    run_script(from_every_callback);
    CHECK_OUTPUT("tick microtask tick microtask tick microtask");
}

STEP(from_a_microtask)
{
    OK(set_immediate(runtime, say("immediate")));
    OK(queue_microtask(runtime, TASK(queue_both)));
}

static void inside_a_microtask_microtasks_come_first(void)
{
    run_script(from_a_microtask);
    CHECK_OUTPUT("microtask tick immediate");
}

static int hops;

STEP(hop)
{
    if (++hops == 200000) {
        OK(console_log(runtime, "done"));
    } else if (hops % 2 == 0) {
        OK(next_tick(runtime, TASK(hop)));
    } else {
        OK(queue_microtask(runtime, TASK(hop)));
    }
}

STEP(hop_beside_an_immediate)
{
    hops = 0;
    OK(set_immediate(runtime, say("immediate")));
    hop(runtime, NULL);
}

static void a_drain_has_no_limit(void)
{
    run_script(hop_beside_an_immediate);
    CHECK_OUTPUT("done immediate");
}

static struct microtask lent;

STEP(relink)
{
    OK(console_log(runtime, "lent"));
    if (++hops < 2) {
        microtasks_link(&runtime->microtasks, &lent);
    }
}

STEP(lend_one)
{
    hops = 0;
    lent = (struct microtask){.task = TASK(relink)};
    microtasks_link(&runtime->microtasks, &lent);
    OK(queue_microtask(runtime, say("owned")));
}

static void a_lent_microtask_can_queue_itself_again(void)
{
    run_script(lend_one);
    CHECK_OUTPUT("lent owned lent");
}

static void unrun_microtasks_are_freed_and_not_run(void)
{
    struct runtime runtime;

    OK(runtime_init(&runtime, simulated()));
    lend_one(&runtime, NULL);
    runtime_destroy(&runtime);
    CHECK(runtime.microtasks.first == NULL);
    CHECK_OUTPUT("");
}

CASES(CASE(ticks_come_first_after_every_callback),
      CASE(inside_a_microtask_microtasks_come_first),
      CASE(a_drain_has_no_limit), CASE(a_lent_microtask_can_queue_itself_again),
      CASE(unrun_microtasks_are_freed_and_not_run));
