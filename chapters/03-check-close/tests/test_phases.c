#include "check.h"
#include "loop.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

static struct loop loop;
static struct hook a, b, c;
static struct timer timer;
static struct closing first, second, third;

static void say(const void *name)
{
    print_line(&loop.core, "%s%d", (const char *)name, (int)loop.core.turn);
}

static void on_hook(struct loop *current, struct hook *hook)
{
    (void)current;
    say(hook->context);
}

static void on_timer(struct loop *current, struct timer *fired)
{
    (void)current;
    say(fired->context);
}

static void on_closed(struct loop *current, struct closing *closing)
{
    (void)current;
    say(closing->context);
}

static void set_up(void)
{
    CHECK_EQUAL(loop_init(&loop, simulated()), 0);
    a = (struct hook){.callback = on_hook, .context = "a"};
    b = (struct hook){.callback = on_hook, .context = "b"};
    c = (struct hook){.callback = on_hook, .context = "c"};
    timer = (struct timer){.callback = on_timer, .context = "timer"};
    first = (struct closing){.callback = on_closed, .context = "first"};
    second = (struct closing){.callback = on_closed, .context = "second"};
    third = (struct closing){.callback = on_closed, .context = "third"};
}

static void start(struct hooks *hooks, struct hook *hook)
{
    CHECK_EQUAL(hook_start(hooks, hook), 0);
}

static void start_unreferenced(struct hooks *hooks, struct hook *hook)
{
    start(hooks, hook);
    handle_unref(&loop.core, &hook->handle);
}

static void run_to_the_end(void)
{
    CHECK_EQUAL(loop_run(&loop), 0);
    CHECK(!loop_is_alive(&loop));
    loop_destroy(&loop);
}

static void on_writable(struct loop *current, struct watcher *watcher,
                        int ready)
{
    CHECK_EQUAL(ready, WRITABLE);
    say("poll");
    CHECK_EQUAL(
        close_watcher(&current->closings, &current->poller, watcher, &first),
        0);
    CHECK_EQUAL(timer_start(&current->timers, &timer, 0), 0);
}

static void a_turn_visits_the_phases_in_order(void)
{
    int ends[2];

    set_up();
    CHECK_EQUAL(pipe(ends), 0);
    struct watcher watcher = {.callback = on_writable, .fd = ends[1]};

    CHECK_EQUAL(timer_start(&loop.timers, &timer, 0), 0);
    CHECK_EQUAL(watcher_start(&loop.poller, &watcher, WRITABLE), 0);
    start_unreferenced(&loop.check, &c);
    start_unreferenced(&loop.prepare, &b);
    start_unreferenced(&loop.idle, &a);
    run_to_the_end();
    CHECK_OUTPUT("timer0 a1 b1 poll1 c1 first1 timer1");
    close(ends[0]);
    close(ends[1]);
}

static void a_dead_loop_makes_no_turn_and_no_pass(void)
{
    set_up();
    start_unreferenced(&loop.check, &a);
    handle_unref(&loop.core, &timer.handle);
    CHECK_EQUAL(timer_start(&loop.timers, &timer, 0), 0);
    run_to_the_end();
    CHECK_OUTPUT("");
}

static void ref_is_a_flag_and_not_a_count(void)
{
    set_up();
    start(&loop.check, &a);
    handle_ref(&loop.core, &a.handle);
    handle_unref(&loop.core, &a.handle);
    CHECK(!loop_is_alive(&loop));
    handle_unref(&loop.core, &a.handle);
    handle_ref(&loop.core, &a.handle);
    CHECK(loop_is_alive(&loop));
    hook_stop(&loop.check, &a);
    handle_ref(&loop.core, &a.handle);
    CHECK_EQUAL(loop.core.alive, 0);
    loop_destroy(&loop);
}

static void an_unreferenced_timer_still_wakes_the_loop(void)
{
    struct timer beat = {.callback = on_timer, .context = "beat", .repeat = 20};

    set_up();
    handle_unref(&loop.core, &beat.handle);
    CHECK_EQUAL(timer_start(&loop.timers, &beat, 20), 0);
    CHECK_EQUAL(timer_start(&loop.timers, &timer, 50), 0);
    run_to_the_end();
    CHECK_OUTPUT("beat1 beat2 timer3");
}

static void hooks_run_newest_first_every_time(void)
{
    set_up();
    start(&loop.check, &a);
    start(&loop.check, &b);
    start(&loop.check, &c);
    start(&loop.check, &a);
    hooks_run(&loop.check);
    hooks_run(&loop.check);
    CHECK_OUTPUT("c0 b0 a0 c0 b0 a0");
    loop_destroy(&loop);
}

static void swap_a_for_c(struct loop *current, struct hook *hook)
{
    on_hook(current, hook);
    hook_stop(&current->check, &a);
    start(&current->check, &c);
}

static void changes_during_a_phase_are_safe(void)
{
    set_up();
    b.callback = swap_a_for_c;
    start(&loop.check, &a);
    start(&loop.check, &b);
    hooks_run(&loop.check);
    CHECK_OUTPUT("b0");
    hooks_run(&loop.check);
    CHECK_OUTPUT("c0 b0");
    loop_destroy(&loop);
}

static void close_c(struct loop *current, struct closing *closing)
{
    on_closed(current, closing);
    CHECK_EQUAL(close_hook(&current->closings, &current->check, &c, &third), 0);
}

static void closes_run_newest_first_and_nested_ones_wait(void)
{
    set_up();
    start(&loop.check, &a);
    second.callback = close_c;
    CHECK_EQUAL(close_hook(&loop.closings, &loop.check, &a, &first), 0);
    CHECK_EQUAL(close_hook(&loop.closings, &loop.check, &b, &second), 0);
    CHECK_OUTPUT("");
    CHECK(!a.handle.active && loop_is_alive(&loop));
    run_to_the_end();
    CHECK_OUTPUT("second1 first1 third2");
}

static void free_all(struct loop *current, struct closing *closing)
{
    (void)current;
    say("freed");
    free(closing);
}

static void a_closed_handle_cannot_start_or_close_again(void)
{
    struct closing *closing = malloc(sizeof *closing);

    CHECK(closing != NULL);
    *closing = (struct closing){.callback = free_all};
    set_up();
    CHECK_EQUAL(close_timer(&loop.closings, &loop.timers, &timer, closing), 0);
    CHECK_EQUAL(timer_start(&loop.timers, &timer, 0), -EINVAL);
    CHECK_EQUAL(close_timer(&loop.closings, &loop.timers, &timer, &first),
                -EINVAL);
    run_to_the_end();
    CHECK_OUTPUT("freed1");
}

static void note_timeout(struct loop *current, struct hook *hook)
{
    print_line(&current->core, "%d", observed.last_timeout);
    hook_stop(&current->check, hook);
    hook_stop(&current->idle, &a);
}

/** Prints the timeout of the first poll, beside a 500 ms timer. */
static void run_noting_first_timeout(void)
{
    c.callback = note_timeout;
    start_unreferenced(&loop.check, &c);
    CHECK_EQUAL(timer_start(&loop.timers, &timer, 500), 0);
    run_to_the_end();
}

static void poll_waits_only_with_nothing_to_do(void)
{
    set_up();
    run_noting_first_timeout();
    CHECK_OUTPUT("500 timer1");

    set_up();
    start_unreferenced(&loop.idle, &a);
    run_noting_first_timeout();
    CHECK_OUTPUT("a1 0 timer2");

    set_up();
    CHECK_EQUAL(close_hook(&loop.closings, &loop.check, &b, &first), 0);
    run_noting_first_timeout();
    CHECK_OUTPUT("0 first1 timer2");
}

static void poll_does_not_wait_for_unreferenced_timers_alone(void)
{
    struct timer due = {.callback = on_timer, .context = "due"};

    set_up();
    handle_unref(&loop.core, &timer.handle);
    CHECK_EQUAL(timer_start(&loop.timers, &due, 0), 0);
    run_noting_first_timeout();
    CHECK_OUTPUT("due0 0");
}

CASES(CASE(a_turn_visits_the_phases_in_order),
      CASE(a_dead_loop_makes_no_turn_and_no_pass),
      CASE(ref_is_a_flag_and_not_a_count),
      CASE(an_unreferenced_timer_still_wakes_the_loop),
      CASE(hooks_run_newest_first_every_time),
      CASE(changes_during_a_phase_are_safe),
      CASE(closes_run_newest_first_and_nested_ones_wait),
      CASE(a_closed_handle_cannot_start_or_close_again),
      CASE(poll_waits_only_with_nothing_to_do),
      CASE(poll_does_not_wait_for_unreferenced_timers_alone));
