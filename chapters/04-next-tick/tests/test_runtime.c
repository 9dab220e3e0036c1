#include "delay.h"
#include "scripting.h"

#include <errno.h>
#include <math.h>

static void print_with_turn(struct runtime *runtime, void *label)
{
    OK(console_log(runtime, "%s%d", (char *)label,
                   (int)runtime->loop.core.turn));
}

static struct task say_turn(char *label)
{
    return (struct task){print_with_turn, label, label};
}

STEP(say_time)
{
    OK(console_log(runtime, "%d", (int)runtime->loop.core.now));
}

static void the_ring_agrees_with_two_counters(void)
{
    struct ring ring = {.item_size = sizeof(size_t)};
    size_t pushed = 0;
    size_t shifted = 0;

    for (int step = 0; step < 50000; step++) {
        if (pushed == shifted || random_below(100) < 53) {
            size_t *slot = ring_push(&ring);

            CHECK(slot != NULL);
            *slot = pushed++;
            size_t position = random_below((uint32_t)ring.count);

            CHECK_EQUAL(*(size_t *)ring_at(&ring, position),
                        shifted + position);
        } else {
            CHECK_EQUAL(*(size_t *)ring_shift(&ring), shifted++);
        }
        CHECK_EQUAL(ring.count, pushed - shifted);
    }
    CHECK(ring.capacity >= 1024);
    ring_destroy(&ring);
}

static void delays_are_coerced(void)
{
    static const double as_one[] = {0,   0.5,      1.9,         -7,
                                    NAN, INFINITY, 2147483648.0};

    for (size_t i = 0; i < sizeof as_one / sizeof as_one[0]; i++) {
        CHECK_EQUAL(effective_delay(as_one[i]), 1);
    }
    CHECK_EQUAL(effective_delay(20.9), 20);
    CHECK_EQUAL(effective_delay(2147483647.0), INT32_MAX);
}

STEP(time_two_starts)
{
    OK(set_timeout(runtime, TASK(say_time), 0));
    OK(set_timeout(runtime, TASK(say_time), 100));
}

STEP(time_after_slow_code)
{
    core_block(&runtime->loop.core, 30);
    OK(set_timeout(runtime, TASK(time_two_starts), 100));
}

static void a_timeout_counts_from_a_fresh_read(void)
{
    run_script(time_after_slow_code);
    CHECK_OUTPUT("131 230");
}

STEP(clear_a_timeout)
{
    static struct timeout cleared, restarted;

    OK(timeout_start(&runtime->timeouts, &cleared, say("cleared"), 5));
    OK(timeout_start(&runtime->timeouts, &restarted, say("old"), 5));
    OK(timeout_start(&runtime->timeouts, &restarted, TASK(say_time), 9));
    timeout_clear(&runtime->timeouts, &cleared);
    timeout_clear(&runtime->timeouts, &cleared);
}

static void timeouts_can_be_cleared_and_restarted(void)
{
    run_script(clear_a_timeout);
    CHECK_OUTPUT("9");
}

STEP(queue_from_tick)
{
    OK(set_immediate(runtime, say_turn("d")));
}

STEP(queue_more)
{
    OK(set_immediate(runtime, say_turn("c")));
    OK(next_tick(runtime, TASK(queue_from_tick)));
    OK(next_tick(runtime, say_turn("tick")));
}

STEP(two_immediates)
{
    OK(set_immediate(runtime, TASK(queue_more)));
    OK(set_immediate(runtime, say_turn("b")));
}

static void new_immediates_wait_a_turn_and_ticks_do_not(void)
{
    run_script(two_immediates);
    CHECK_OUTPUT("tick1 b1 c2 d2");
}

static int64_t ids[3];

STEP(clear_self_and_next)
{
    immediate_clear(&runtime->immediates, ids[0]);
    immediate_clear(&runtime->immediates, ids[1]);
    immediate_clear(&runtime->immediates, ids[1]);
    immediate_clear(&runtime->immediates, -ENOMEM);
    immediate_clear(&runtime->immediates, ids[2] + 1);
}

STEP(three_immediates)
{
    OK(ids[0] = set_immediate(runtime, TASK(clear_self_and_next)));
    OK(ids[1] = set_immediate(runtime, say("cleared")));
    OK(ids[2] = set_immediate(runtime, say("kept")));
}

static void clearing_works_within_a_batch(void)
{
    run_script(three_immediates);
    CHECK_OUTPUT("kept");
}

STEP(unreferenced_alone)
{
    int64_t id = set_immediate(runtime, TASK(say_time));

    CHECK(immediate_has_ref(&runtime->immediates, id));
    immediate_set_ref(&runtime->immediates, id, false);
    CHECK(!immediate_has_ref(&runtime->immediates, id));
}

STEP(unreferenced_beside_timeout)
{
    unreferenced_alone(runtime, NULL);
    OK(set_timeout(runtime, say("timeout"), 50));
}

STEP(referenced_beside_timeout)
{
    OK(set_immediate(runtime, TASK(say_time)));
    OK(set_timeout(runtime, say_turn("timeout"), 50));
}

static void only_a_referenced_immediate_keeps_the_loop_awake(void)
{
    run_script(unreferenced_alone);
    CHECK_OUTPUT("");
    run_script(referenced_beside_timeout);
    CHECK_OUTPUT("0 timeout2");
    run_script(unreferenced_beside_timeout);
    CHECK_OUTPUT("100 timeout");
}

STEP(tick_and_print)
{
    OK(next_tick(runtime, say("tick")));
    OK(console_log(runtime, "callback"));
}

STEP(two_timeouts)
{
    OK(set_timeout(runtime, TASK(tick_and_print), 5));
    OK(set_timeout(runtime, TASK(tick_and_print), 5));
    tick_and_print(runtime, NULL);
}

static void a_drain_follows_the_script_and_each_timeout(void)
{
    run_script(two_timeouts);
    CHECK_OUTPUT("callback tick callback tick callback tick");
}

STEP(call_nested)
{
    CHECK(scope_call(&runtime->scope, "nested", TASK(tick_and_print)));
    OK(console_log(runtime, "outer"));
}

static void a_nested_call_does_not_drain(void)
{
    run_script(call_nested);
    CHECK_OUTPUT("callback outer tick");
}

static void the_check_phase_begins_with_a_drain(void)
{
    struct runtime runtime;

    OK(runtime_init(&runtime, simulated()));
    OK(set_immediate(&runtime, say("immediate")));
    OK(next_tick(&runtime, say("tick")));
    CHECK_EQUAL(loop_run(&runtime.loop), 0);
    CHECK_OUTPUT("tick immediate");
    runtime_destroy(&runtime);
}

static void bad_tasks_are_refused_and_unrun_ones_freed(void)
{
    struct runtime runtime;

    OK(runtime_init(&runtime, simulated()));
    CHECK_EQUAL(next_tick(&runtime, TASK(NULL)), -EINVAL);
    CHECK_EQUAL(set_immediate(&runtime, TASK(NULL)), -EINVAL);
    CHECK_EQUAL(set_timeout(&runtime, TASK(NULL), 1), -EINVAL);
    CHECK(!loop_is_alive(&runtime.loop));
    OK(next_tick(&runtime, say("never")));
    OK(set_immediate(&runtime, say("never")));
    OK(set_timeout(&runtime, say("never"), 1));
    runtime_destroy(&runtime);
    CHECK_OUTPUT("");
}

CASES(CASE(the_ring_agrees_with_two_counters), CASE(delays_are_coerced),
      CASE(a_timeout_counts_from_a_fresh_read),
      CASE(timeouts_can_be_cleared_and_restarted),
      CASE(new_immediates_wait_a_turn_and_ticks_do_not),
      CASE(clearing_works_within_a_batch),
      CASE(only_a_referenced_immediate_keeps_the_loop_awake),
      CASE(a_drain_follows_the_script_and_each_timeout),
      CASE(a_nested_call_does_not_drain),
      CASE(the_check_phase_begins_with_a_drain),
      CASE(bad_tasks_are_refused_and_unrun_ones_freed));
