#include "checker.h"
#include "exercise.h"

#include <unistd.h>

static struct loop loop;
static struct timer timer;
static struct hook hook;

static void on_timer(struct loop *given, struct timer *fired)
{
    (void)given;
    (void)fired;
}

static void on_hook(struct loop *given, struct hook *called)
{
    (void)given;
    (void)called;
}

static void set_up(void)
{
    timer = (struct timer){.callback = on_timer};
    hook = (struct hook){.callback = on_hook};
    OK(loop_init(&loop, simulated()));
    OK(timer_start(&loop.timers, &timer, 100));
}

static void ask(void)
{
    uint64_t turn = loop.core.turn;

    note("%d", next_turn_delay(&loop));
    expect(loop.core.turn == turn, "no turn", "it ran one");
}

/** Asks before and after one turn. */
static void ask_twice(const char *expected)
{
    ask();
    OK(loop_run_mode(&loop, RUN_NOWAIT));
    ask();
    loop_destroy(&loop);
    expect_output(expected);
}

static void example(void)
{
    set_up();
    ask();
    timer_stop(&loop.timers, &timer);
    ask();
    loop_destroy(&loop);
    expect_example();
}

static void busy_host(void)
{
    set_up();
    core_block(&loop.core, 30);
    ask();
    core_block(&loop.core, 500);
    ask_twice("70 0 -1");
}

static void idle(void)
{
    set_up();
    OK(hook_start(&loop.idle, &hook));
    ask_twice("0 0");
}

static void passengers(void)
{
    struct hook check = {.callback = on_hook};

    set_up();
    OK(hook_start(&loop.prepare, &hook));
    OK(hook_start(&loop.check, &check));
    ask_twice("100 100");
}

static void on_closed(struct loop *given, struct closing *closing)
{
    (void)given;
    (void)closing;
}

static void closing(void)
{
    struct closing request = {.callback = on_closed};

    set_up();
    OK(close_hook(&loop.closings, &loop.check, &hook, &request));
    ask_twice("0 100");
}

static void on_pending(struct loop *given, struct pending *called)
{
    (void)given;
    (void)called;
}

static void pending(void)
{
    struct pending result = {.callback = on_pending};

    set_up();
    pending_add(&loop.pending, &result);
    ask_twice("0 100");
}

static void on_ready(struct loop *given, struct watcher *watcher, int ready)
{
    (void)given;
    (void)watcher;
    OK(ready);
}

static void new_watcher(void)
{
    int ends[2];

    OK(pipe(ends));
    struct watcher watcher = {.callback = on_ready, .fd = ends[0]};

    set_up();
    OK(watcher_start(&loop.poller, &watcher, READABLE));
    ask_twice("0 100");
    close(ends[0]);
    close(ends[1]);
}

static void unreferenced(void)
{
    set_up();
    handle_unref(&loop.core, &timer.handle);
    ask_twice("100 100");
}

const struct scenario scenarios[] = {
    {example, "the loop needs a turn when the first timer is due",
     "a timer at 100 ms, which is then stopped"},
    {busy_host, "the time is counted from this moment",
     "the same; it is asked at 30 ms, at 530 ms, and after a turn"},
    {idle, "an idle hook always wants a turn", "before and after a turn"},
    {passengers, "prepare and check hooks are no reason for a turn",
     "one of each, and the timer; before and after a turn"},
    {closing, "a loop that owes a callback needs a turn now",
     "a handle has been closed; before and after a turn"},
    {pending, "a loop that owes a callback needs a turn now",
     "a result is pending; before and after a turn"},
    {new_watcher, "a loop with something to tell the kernel needs a turn now",
     "a watcher has just been started; before and after a turn"},
    {unreferenced, "whether the loop is alive makes no difference",
     "the timer is unreferenced; before and after a turn"},
    {0},
};
