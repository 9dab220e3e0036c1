#include "checker.h"
#include "loop.h"

#include <errno.h>
#include <unistd.h>

static struct loop loop;
static struct hook idle, prepare, check;
static struct timer timer, spare;
static struct closing closing;

static void on_hook(struct loop *given, struct hook *hook)
{
    (void)hook;
    note("%s", given->core.phase);
}

static void on_timer(struct loop *given, struct timer *fired)
{
    (void)fired;
    note("%s", given->core.phase);
}

static void on_closed(struct loop *given, struct closing *request)
{
    (void)request;
    note("%s", given->core.phase);
}

static void on_ready(struct loop *given, struct watcher *watcher, int ready)
{
    OK(ready);
    note("%s", given->core.phase);
    watcher_stop(&given->poller, watcher);
    OK(timer_start(&given->timers, &timer, 0));
}

static void set_up(void)
{
    OK(loop_init(&loop, simulated()));
    idle = prepare = check = (struct hook){.callback = on_hook};
    timer = spare = (struct timer){.callback = on_timer};
    closing = (struct closing){.callback = on_closed};
}

static void start_unreferenced(struct hooks *hooks, struct hook *hook)
{
    OK(hook_start(hooks, hook));
    handle_unref(&loop.core, &hook->handle);
}

static void close_the_spare(void)
{
    OK(close_timer(&loop.closings, &loop.timers, &spare, &closing));
}

static void run(int result)
{
    expect_number("the result", loop_run(&loop), result);
    loop_destroy(&loop);
}

static void alive_or_not(void)
{
    set_up();
    note(loop_is_alive(&loop) ? "alive" : "dead");
    OK(timer_start(&loop.timers, &timer, 100));
    note(loop_is_alive(&loop) ? "alive" : "dead");
    handle_unref(&loop.core, &timer.handle);
    note(loop_is_alive(&loop) ? "alive" : "dead");
    close_the_spare();
    note(loop_is_alive(&loop) ? "alive" : "dead");
    expect_output("dead alive dead alive");
    loop_destroy(&loop);
}

static void example(void)
{
    int ends[2];

    OK(pipe(ends));
    struct watcher watcher = {.callback = on_ready, .fd = ends[1]};

    set_up();
    close_the_spare();
    start_unreferenced(&loop.check, &check);
    OK(watcher_start(&loop.poller, &watcher, WRITABLE));
    start_unreferenced(&loop.prepare, &prepare);
    start_unreferenced(&loop.idle, &idle);
    run(0);
    expect_example();
    close(ends[0]);
    close(ends[1]);
}

static void note_wait(struct loop *given, struct hook *hook)
{
    (void)hook;
    note("turn %d waits %d", (int)given->core.turn, observed.last_timeout);
}

/** Starts a timer, and a check hook that says how long poll was to wait. */
static void set_up_with_timer(uint64_t delay)
{
    set_up();
    check.callback = note_wait;
    start_unreferenced(&loop.check, &check);
    OK(timer_start(&loop.timers, &timer, delay));
}

static void two_timers(void)
{
    set_up_with_timer(100);
    OK(timer_start(&loop.timers, &spare, 350));
    run(0);
    expect_output("turn 1 waits 100 | timers | turn 2 waits 250 | timers");
}

static void stop_in_turn_2(struct loop *given, struct hook *hook)
{
    expect(given->core.turn > 0, "the turn is counted before its first phase",
           "an idle hook ran in turn 0");
    if (given->core.turn == 2) {
        hook_stop(&given->idle, hook);
    }
}

static void idle_hook(void)
{
    set_up_with_timer(100);
    idle.callback = stop_in_turn_2;
    start_unreferenced(&loop.idle, &idle);
    run(0);
    expect_output("turn 1 waits 0 | turn 2 waits 100 | timers");
}

static void close_from_prepare(struct loop *given, struct hook *hook)
{
    OK(close_hook(&given->closings, &given->prepare, hook, &closing));
}

static void close_owed(void)
{
    set_up_with_timer(100);
    prepare.callback = close_from_prepare;
    OK(hook_start(&loop.prepare, &prepare));
    run(0);
    expect_output("turn 1 waits 0 | close | turn 2 waits 100 | timers");
}

static void stop_from_prepare(struct loop *given, struct hook *hook)
{
    hook_stop(&given->prepare, hook);
}

static void nothing_counts(void)
{
    set_up_with_timer(100);
    handle_unref(&loop.core, &timer.handle);
    prepare.callback = stop_from_prepare;
    OK(hook_start(&loop.prepare, &prepare));
    run(0);
    expect_output("turn 1 waits 0");
}

static void close_from_timer(struct loop *given, struct timer *fired)
{
    on_timer(given, fired);
    close_the_spare();
}

static void last_close(void)
{
    set_up_with_timer(100);
    timer.callback = close_from_timer;
    run(0);
    expect_output("turn 1 waits 100 | timers | turn 2 waits 0 | close");
}

static void entry_pass(void)
{
    set_up_with_timer(0);
    run(0);
    expect_output("timers | turn 1 waits 0");
}

static void dead_loop(void)
{
    set_up_with_timer(0);
    handle_unref(&loop.core, &timer.handle);
    run(0);
    expect_output("");
}

static int fail_to_wait(void *context, int timeout, kernel_wait *ask,
                        void *poller)
{
    (void)context;
    (void)ask;
    (void)poller;
    observed.simulation.now += (uint64_t)timeout;
    return -ENOMEM;
}

static void poll_fails(void)
{
    set_up_with_timer(100);
    OK(timer_start(&loop.timers, &spare, 350));
    loop.core.clock.wait = fail_to_wait;
    run(-ENOMEM);
    expect_output("turn 1 waits 100 | timers");
}

static void start_the_spare(struct loop *given, struct hook *hook)
{
    hook_stop(&given->prepare, hook);
    OK(timer_start(&given->timers, &spare, 30));
}

static void timer_from_prepare(void)
{
    set_up_with_timer(100);
    prepare.callback = start_the_spare;
    OK(hook_start(&loop.prepare, &prepare));
    run(0);
    expect_output("turn 1 waits 30 | timers | turn 2 waits 70 | timers");
}

static void stop_watching(struct loop *given, struct watcher *watcher,
                          int ready)
{
    OK(ready);
    watcher_stop(&given->poller, watcher);
}

static void only_a_watcher(void)
{
    int ends[2];

    OK(pipe(ends));
    struct watcher watcher = {.callback = stop_watching, .fd = ends[1]};

    set_up();
    OK(watcher_start(&loop.poller, &watcher, WRITABLE));
    run(0);
    expect_number("the timeout", observed.last_timeout, -1);
    close(ends[0]);
    close(ends[1]);
}

static void dawdle(struct loop *given, struct closing *request)
{
    on_closed(given, request);
    core_block(&given->core, 150);
}

static void slow_close(void)
{
    set_up_with_timer(100);
    closing.callback = dawdle;
    close_the_spare();
    run(0);
    expect_output("turn 1 waits 0 | close | timers");
}

const struct scenario scenarios[] = {
    {alive_or_not, "a loop is alive if a handle counts, or a close is owed",
     "ask at first; with a timer; with it unreferenced; and with a close owed"},
    {example, "a turn runs the phases in order",
     "every phase has one callback to run"},
    {two_timers, "with nothing else to do, poll waits for the next timer",
     "timers at 100 and 350 ms; a check hook reports each turn's timeout"},
    {only_a_watcher, "with a watcher and no timer, poll waits with no limit",
     "one watcher, and nothing else"},
    {idle_hook, "poll does not wait while any idle hook is started",
     "a timer at 100 ms; an unreferenced idle hook stops itself in turn 2"},
    {close_owed, "poll does not wait while a close callback is owed",
     "a timer at 100 ms; a prepare hook closes itself"},
    {nothing_counts, "poll does not wait if loop->core.alive is 0",
     "an unreferenced timer at 100 ms; a prepare hook stops itself"},
    {timer_from_prepare, "the timeout allows for what the hooks have just done",
     "a timer at 100 ms; a prepare hook starts another for 30"},
    {slow_close, "a timer that falls due in mid-turn runs in that turn",
     "a timer at 100 ms; a close callback takes 150 ms"},
    {last_close, "the loop makes another turn for as long as it is alive",
     "the only timer, at 100 ms, closes a handle"},
    {entry_pass, "an entry pass comes first, and a turn always follows it",
     "the only timer is due already"},
    {dead_loop, "a loop that is not alive does nothing",
     "a timer is due, but is unreferenced"},
    {poll_fails, "if poll fails, the loop finishes the turn and returns why",
     "timers at 100 and 350 ms; the first wait fails at 100, with -ENOMEM"},
    {0}};
