#include "scarcity.h"
#include "scripting.h"

#include <errno.h>
#include <stdlib.h>

static struct runtime fixture;
static struct timeouts *const timeouts = &fixture.timeouts;
static struct timeout one, two;
static int beats;

static void begin(void)
{
    one = two = (struct timeout){0};
    beats = 0;
    observed.simulation = (struct simulation){0};
    OK(runtime_init(&fixture, simulated()));
}

static void finish(void)
{
    CHECK_EQUAL(loop_run(&fixture.loop), 0);
    CHECK_EQUAL(timeouts->referenced, 0);
    runtime_destroy(&fixture);
}

static void block(uint64_t ms)
{
    core_block(&fixture.loop.core, ms);
}

static void print_with_time(struct runtime *runtime, void *label)
{
    OK(console_log(runtime, "%s%d", (char *)label,
                   (int)observed.simulation.now));
}

static struct task at(char *label)
{
    return (struct task){print_with_time, label, label};
}

static uint64_t wake_up_time(void)
{
    CHECK_EQUAL(fixture.loop.timers.heap.count, 1);
    return heap_first(&fixture.loop.timers.heap)->due;
}

static void the_lists_agree_with_an_array(void)
{
    struct timer_list *model[600] = {0};
    struct timer_lists lists = {0};
    size_t count = 0;

    for (int step = 0; step < 20000; step++) {
        uint32_t index = random_below(600);

        CHECK(timer_lists_find(&lists, index * 1000) == model[index]);
        if (model[index] == NULL) {
            model[index] = timer_lists_add(&lists, index * 1000, index);
            CHECK(model[index] != NULL);
            count++;
        } else if (random_below(3) == 0) {
            timer_lists_delete(&lists, model[index]);
            model[index] = NULL;
            count--;
        }
        CHECK_EQUAL(lists.heap.count, count);
    }
    timer_lists_destroy(&lists);
}

static void only_a_new_and_earlier_list_moves_the_timer(void)
{
    begin();
    OK(set_timeout(&fixture, at("a"), 50));
    block(5);
    OK(set_timeout(&fixture, at("b"), 50.9));
    OK(set_timeout(&fixture, at("c"), 70));
    CHECK_EQUAL(wake_up_time(), 50);
    OK(set_timeout(&fixture, at("d"), 20));
    CHECK_EQUAL(wake_up_time(), 25);
    CHECK_EQUAL(timeouts->lists.heap.count, 3);
    finish();
    CHECK_OUTPUT("d25 a50 b55 c75");
}

static void a_list_that_is_put_off_loses_a_tie(void)
{
    begin();
    OK(set_timeout(&fixture, at("a"), 10));
    block(5);
    OK(set_timeout(&fixture, at("b"), 10));
    block(1);
    OK(set_timeout(&fixture, at("c"), 9));
    finish();
    CHECK_OUTPUT("a10 c15 b15");
}

STEP(slow_callback)
{
    OK(set_immediate(runtime, at("immediate")));
    block(30);
}

static void a_pass_has_one_now(void)
{
    begin();
    OK(set_timeout(&fixture, TASK(slow_callback), 10));
    OK(set_timeout(&fixture, at("b"), 20));
    finish();
    CHECK_OUTPUT("immediate40 b40");
}

STEP(slow_then_read)
{
    block(30);
    OK(set_timeout(runtime, at("c"), 100));
}

static void an_overdue_list_waits_1_ms_from_the_cached_time(void)
{
    begin();
    OK(set_timeout(&fixture, TASK(slow_then_read), 10));
    OK(set_timeout(&fixture, at("b"), 20));
    finish();
    CHECK_OUTPUT("b41 c140");
}

STEP(say_whether_timer_is_set)
{
    OK(console_log(runtime, wake_up_time() == 50 ? "after" : "before"));
}

STEP(look_from_a_tick)
{
    OK(next_tick(runtime, TASK(say_whether_timer_is_set)));
}

static void only_the_last_drain_follows_the_setting_of_the_timer(void)
{
    begin();
    OK(set_timeout(&fixture, TASK(look_from_a_tick), 10));
    OK(set_timeout(&fixture, TASK(look_from_a_tick), 10));
    OK(set_timeout(&fixture, TASK(look_from_a_tick), 11));
    OK(set_timeout(&fixture, say("end"), 50));
    block(20);
    finish();
    CHECK_OUTPUT("before before after end");
}

static void beat_slowly(struct runtime *runtime, void *context)
{
    const uint64_t *work = context;

    print_with_time(runtime, "");
    block(work[beats]);
    if (++beats == 4) {
        timeout_clear(timeouts, &one);
    }
}

static void an_interval_runs_start_to_start_and_never_catches_up(void)
{
    uint64_t work[] = {4, 35, 0, 0};

    begin();
    OK(interval_start(timeouts, &one, (struct task){beat_slowly, work, 0}, 10));
    finish();
    CHECK_OUTPUT("10 20 55 65");
}

STEP(clear_two)
{
    timeout_clear(timeouts, &two);
    print_with_time(runtime, "");
    if (++beats == 2) {
        timeout_clear(timeouts, &one);
    }
}

static void an_interval_survives_the_emptying_of_its_list(void)
{
    begin();
    OK(interval_start(timeouts, &one, TASK(clear_two), 10));
    OK(timeout_start(timeouts, &two, say("cleared"), 10));
    finish();
    CHECK_OUTPUT("10 20");
}

static void clear_and_free(struct runtime *runtime, void *timeout)
{
    timeout_clear(timeouts, timeout);
    free(timeout);
    OK(console_log(runtime, "freed"));
}

static void free_from_a_tick(struct runtime *runtime, void *timeout)
{
    OK(next_tick(runtime, (struct task){clear_and_free, timeout, NULL}));
}

static struct timeout *new_timeout(void)
{
    struct timeout *timeout = calloc(1, sizeof *timeout);

    CHECK(timeout != NULL);
    return timeout;
}

static void a_drain_may_free_the_timeout_or_list_that_is_next(void)
{
    for (int delay = 10; delay <= 11; delay++) {
        struct timeout *victim = new_timeout();

        begin();
        OK(set_timeout(&fixture, (struct task){free_from_a_tick, victim, NULL},
                       10));
        OK(timeout_start(timeouts, victim, say("victim"), delay));
        OK(set_timeout(&fixture, say("last"), 12));
        block(20);
        finish();
        CHECK_OUTPUT("freed last");
    }
}

static void a_callback_may_free_its_own_timeout(void)
{
    struct timeout *once = new_timeout();
    struct timeout *again = new_timeout();

    begin();
    OK(timeout_start(timeouts, once, (struct task){clear_and_free, once, NULL},
                     5));
    OK(interval_start(timeouts, again,
                      (struct task){clear_and_free, again, NULL}, 5));
    finish();
    CHECK_OUTPUT("freed freed");
}

static void clearing_leaves_an_empty_wake_up(void)
{
    begin();
    OK(timeout_start(timeouts, &one, say("cleared"), 10));
    OK(set_timeout(&fixture, at("b"), 50));
    timeout_clear(timeouts, &one);
    CHECK_EQUAL(timeouts->lists.heap.count, 1);
    CHECK_EQUAL(wake_up_time(), 10);
    finish();
    CHECK_EQUAL(fixture.loop.core.turn, 2);
    CHECK_OUTPUT("b50");
}

static void clearing_an_unreferenced_timeout_leaves_its_list(void)
{
    begin();
    OK(timeout_start(timeouts, &one, say("cleared"), 10));
    timeout_set_ref(timeouts, &one, false);
    timeout_clear(timeouts, &one);
    CHECK_EQUAL(timeouts->lists.heap.count, 1);
    OK(set_timeout(&fixture, at("b"), 50));
    CHECK_EQUAL(loop_run(&fixture.loop), 0);
    CHECK_EQUAL(timeouts->lists.heap.count, 0);
    finish();
    CHECK_OUTPUT("b50");
}

STEP(refresh_self)
{
    print_with_time(runtime, "");
    if (++beats < 3) {
        OK(timeout_refresh(timeouts, &one));
    }
}

static void refresh_takes_a_new_start(void)
{
    begin();
    OK(timeout_refresh(timeouts, &one));
    CHECK(!loop_is_alive(&fixture.loop));
    OK(timeout_start(timeouts, &one, TASK(refresh_self), 10));
    block(4);
    OK(timeout_refresh(timeouts, &one));
    finish();
    CHECK_OUTPUT("14 24 34");
}

static void ref_is_a_flag_that_outlasts_firing(void)
{
    begin();
    OK(timeout_start(timeouts, &one, at("a"), 10));
    timeout_set_ref(timeouts, &one, true);
    timeout_set_ref(timeouts, &one, false);
    CHECK(!timeout_has_ref(&one) && !loop_is_alive(&fixture.loop));
    timeout_set_ref(timeouts, &one, false);
    timeout_set_ref(timeouts, &one, true);
    CHECK_EQUAL(loop_run(&fixture.loop), 0);
    CHECK(timeout_has_ref(&one));
    timeout_set_ref(timeouts, &one, false);
    OK(timeout_refresh(timeouts, &one));
    finish();
    CHECK_OUTPUT("a10");
}

static int reads[READ_BY_PROGRAM + 1];

static uint64_t count_read(void *simulation, enum clock_reason reason)
{
    reads[reason]++;
    return simulated_clock(simulation).read(simulation, reason);
}

static void every_read_of_the_clock_gives_its_reason(void)
{
    begin();
    fixture.loop.core.clock.read = count_read;
    reads[READ_FOR_TIMEOUT] = reads[READ_FOR_LISTS] = 0;
    reads[READ_FOR_INTERVAL] = 0;
    OK(interval_start(timeouts, &one, TASK(clear_two), 10));
    OK(set_timeout(&fixture, say("a"), 10));
    OK(timeout_refresh(timeouts, &one));
    finish();
    CHECK_OUTPUT("a 10 20");
    CHECK_EQUAL(reads[READ_FOR_TIMEOUT], 3);
    CHECK_EQUAL(reads[READ_FOR_LISTS], 2);
    CHECK_EQUAL(reads[READ_FOR_INTERVAL], 2);
}

static void count_down(struct runtime *runtime, void *waiting)
{
    (void)runtime;
    --*(int *)waiting;
}

static void attempt_many_delays(long count)
{
    int waiting = 0;

    begin();
    fail_allocation(count);
    for (int delay = 20; delay > 0; delay--) {
        int error = set_timeout(
            &fixture, (struct task){count_down, &waiting, NULL}, delay);

        CHECK(error == 0 || error == -ENOMEM);
        waiting += error == 0;
    }
    CHECK_EQUAL(waiting, allocation_failed ? 19 : 20);
    finish();
    CHECK_EQUAL(waiting, 0);
}

static void a_failed_allocation_loses_only_the_timeout_that_asked(void)
{
    CHECK(fail_each_allocation(attempt_many_delays) > 40);
}

CASES(CASE(the_lists_agree_with_an_array),
      CASE(only_a_new_and_earlier_list_moves_the_timer),
      CASE(a_list_that_is_put_off_loses_a_tie), CASE(a_pass_has_one_now),
      CASE(an_overdue_list_waits_1_ms_from_the_cached_time),
      CASE(only_the_last_drain_follows_the_setting_of_the_timer),
      CASE(an_interval_runs_start_to_start_and_never_catches_up),
      CASE(an_interval_survives_the_emptying_of_its_list),
      CASE(a_drain_may_free_the_timeout_or_list_that_is_next),
      CASE(a_callback_may_free_its_own_timeout),
      CASE(clearing_leaves_an_empty_wake_up),
      CASE(clearing_an_unreferenced_timeout_leaves_its_list),
      CASE(refresh_takes_a_new_start), CASE(ref_is_a_flag_that_outlasts_firing),
      CASE(every_read_of_the_clock_gives_its_reason),
      CASE(a_failed_allocation_loses_only_the_timeout_that_asked));
