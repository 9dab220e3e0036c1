#include "check.h"
#include "loop.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

static struct loop loop;
static struct timer a, b, c;
static int count;

static void say(struct loop *current, struct timer *timer)
{
    print_line(&current->core, "%s@%d", (char *)timer->context,
               (int)current->core.now);
}

static void set_up(void)
{
    CHECK_EQUAL(loop_init(&loop, simulated()), 0);
    a = (struct timer){.callback = say, .context = "a"};
    b = (struct timer){.callback = say, .context = "b"};
    c = (struct timer){.callback = say, .context = "c"};
    count = 0;
}

static void start(struct timer *timer, uint64_t delay)
{
    CHECK_EQUAL(timer_start(&loop.timers, timer, delay), 0);
}

static void run_to_the_end(void)
{
    CHECK_EQUAL(loop_run(&loop), 0);
    loop_destroy(&loop);
}

static void fire_by_deadline_then_by_start(void)
{
    set_up();
    start(&c, 20);
    start(&b, 10);
    start(&a, 10);
    run_to_the_end();
    CHECK_OUTPUT("b@10 a@10 c@20");
}

static void a_restart_goes_to_the_back_of_a_tie(void)
{
    set_up();
    start(&a, 10);
    start(&b, 10);
    start(&a, 10);
    run_to_the_end();
    CHECK_OUTPUT("b@10 a@10");
}

static void starting_does_not_read_the_clock(void)
{
    set_up();
    core_block(&loop.core, 30);
    start(&a, 50);
    CHECK_EQUAL(loop.core.now, 0);
    CHECK_EQUAL(heap_first(&loop.timers.heap)->due, 50);
    loop_destroy(&loop);
}

static void a_huge_delay_saturates(void)
{
    observed.simulation.now = 5;
    set_up();
    CHECK_EQUAL(timers_next_delay(&loop.timers), -1);
    start(&a, UINT64_MAX);
    CHECK_EQUAL(timers_next_delay(&loop.timers), INT_MAX);
    timers_run(&loop.timers);
    CHECK_OUTPUT("");
    loop_destroy(&loop);
}

static void bad_timers_are_refused(void)
{
    set_up();
    a.callback = NULL;
    b.handle.closing = true;
    CHECK_EQUAL(timer_start(&loop.timers, &a, 1), -EINVAL);
    CHECK_EQUAL(timer_start(&loop.timers, &b, 1), -EINVAL);
    CHECK_EQUAL(loop.core.alive, 0);
    loop_destroy(&loop);
}

static void restart_at_once(struct loop *current, struct timer *timer)
{
    say(current, timer);
    start(timer, 0);
}

static void a_timer_started_in_a_pass_waits_for_the_next(void)
{
    set_up();
    a.callback = restart_at_once;
    start(&a, 0);
    start(&b, 0);
    timers_run(&loop.timers);
    CHECK_OUTPUT("a@0 b@0");
    timers_run(&loop.timers);
    CHECK_OUTPUT("a@0");
    loop_destroy(&loop);
}

static void stop_b_and_restart_c(struct loop *current, struct timer *timer)
{
    say(current, timer);
    timer_stop(&loop.timers, &b);
    start(&c, 5);
}

static void a_callback_can_stop_or_restart_a_due_timer(void)
{
    set_up();
    a.callback = stop_b_and_restart_c;
    start(&a, 10);
    start(&b, 10);
    start(&c, 10);
    run_to_the_end();
    CHECK_OUTPUT("a@10 c@15");
}

static void block_and_look(struct loop *current, struct timer *timer)
{
    say(current, timer);
    core_block(&loop.core, 50);
    core_update_time(&loop.core, READ_BY_PROGRAM);
}

static void a_pass_uses_one_time(void)
{
    set_up();
    a.callback = block_and_look;
    start(&a, 0);
    start(&b, 20);
    timers_run(&loop.timers);
    CHECK_OUTPUT("a@0");
    loop_destroy(&loop);
}

static void a_late_repeat_drops_its_missed_beats(void)
{
    set_up();
    a.repeat = 10;
    start(&a, 10);
    observed.simulation.now = 45;
    timers_run(&loop.timers);
    CHECK_OUTPUT("a@45");
    CHECK_EQUAL(timers_next_delay(&loop.timers), 10);
    loop_destroy(&loop);
}

static void slow_down(struct loop *current, struct timer *timer)
{
    say(current, timer);
    CHECK(timer->handle.active);
    timer->repeat = 100;
    if (++count == 3) {
        timer_stop(&loop.timers, timer);
    }
}

static void a_repeat_is_armed_before_its_callback(void)
{
    set_up();
    a.callback = slow_down;
    a.repeat = 10;
    start(&a, 10);
    run_to_the_end();
    CHECK_OUTPUT("a@10 a@20 a@120");
}

static void free_self(struct loop *current, struct timer *timer)
{
    say(current, timer);
    free(timer);
}

static void a_callback_can_free_its_timer(void)
{
    struct timer *timer = malloc(sizeof *timer);

    CHECK(timer != NULL);
    set_up();
    *timer = (struct timer){.callback = free_self, .context = "freed"};
    start(timer, 3);
    run_to_the_end();
    CHECK_OUTPUT("freed@3");
}

static void check_not_early(struct loop *current, struct timer *timer)
{
    const uint64_t *due = timer->context;

    CHECK(core_update_time(&current->core, READ_BY_PROGRAM) >= *due);
    count++;
}

static void never_early_on_the_real_clock(void)
{
    struct timer timers[8];
    uint64_t due[8];

    count = 0;
    CHECK_EQUAL(loop_init(&loop, real()), 0);
    for (uint64_t i = 0; i < 8; i++) {
        timers[i] =
            (struct timer){.callback = check_not_early, .context = &due[i]};
        due[i] = loop.core.now + 3 * i;
        start(&timers[i], 3 * i);
    }
    run_to_the_end();
    CHECK_EQUAL(count, 8);
}

CASES(CASE(fire_by_deadline_then_by_start),
      CASE(a_restart_goes_to_the_back_of_a_tie),
      CASE(starting_does_not_read_the_clock), CASE(a_huge_delay_saturates),
      CASE(bad_timers_are_refused),
      CASE(a_timer_started_in_a_pass_waits_for_the_next),
      CASE(a_callback_can_stop_or_restart_a_due_timer),
      CASE(a_pass_uses_one_time), CASE(a_late_repeat_drops_its_missed_beats),
      CASE(a_repeat_is_armed_before_its_callback),
      CASE(a_callback_can_free_its_timer), CASE(never_early_on_the_real_clock));
