#include "checker.h"
#include "turn.h"

#include <errno.h>

static struct loop loop;
static struct timer timer;
static struct hook hooks[3];
static struct closing closing;
static bool poll_fails;
static int64_t polls_seen;

int __real_poller_run(struct poller *poller, int timeout);

int __wrap_poller_run(struct poller *poller, int timeout)
{
    polls_seen = (int64_t)loop.polls;
    if (!poll_fails) {
        return __real_poller_run(poller, timeout);
    }
    note("poll");
    return -EIO;
}

static void on_timer(struct loop *running, struct timer *fired)
{
    (void)fired;
    print_line(&running->core, "timer");
}

static void on_closed(struct loop *running, struct closing *closed)
{
    (void)closed;
    print_line(&running->core, "close");
}

static void stop_itself(struct loop *running, struct hook *hook)
{
    (void)running;
    hook_stop(hook->context, hook);
}

static void stop_the_loop(struct loop *running, struct hook *hook)
{
    stop_itself(running, hook);
    running->stop_requested = true;
}

static void print_phase(struct loop *running, struct hook *hook)
{
    (void)hook;
    note("%s:%d", running->core.phase, (int)running->polls);
}

static void close_the_hook(struct loop *running, struct hook *hook)
{
    closing = (struct closing){.callback = on_closed};
    OK(close_hook(&running->closings, hook->context, hook, &closing));
}

static void begin(uint64_t delay)
{
    OK(loop_init(&loop, simulated()));
    timer = (struct timer){.callback = on_timer};
    OK(timer_start(&loop.timers, &timer, delay));
}

static void add_hook(int i, struct hooks *phase,
                     void (*callback)(struct loop *, struct hook *))
{
    hooks[i] = (struct hook){.callback = callback, .context = phase};
    OK(hook_start(phase, &hooks[i]));
}

/** Makes one turn, and ends the loop. Returns the timeout of its poll. */
static int timeout_in(enum run_mode mode)
{
    expect_number("the turn's result", loop_run_turn(&loop, mode), 0);
    loop_destroy(&loop);
    return observed.last_timeout;
}

static void expect_timeout(enum run_mode mode, int timeout)
{
    expect_number("poll's timeout", timeout_in(mode), timeout);
}

static void waits(void)
{
    begin(100);
    expect_timeout(RUN_DEFAULT, 100);
    begin(100);
    expect_timeout(RUN_ONCE, 100);
    expect_output("timer timer");
}

static void never_waits(void)
{
    begin(100);
    expect_timeout(RUN_NOWAIT, 0);
}

static void expect_hurried(enum run_mode mode)
{
    expect_timeout(mode, 0);
    expect(loop.stop_requested, "a flag that is still set",
           "one that was cleared");
}

static void stopped(void)
{
    begin(100);
    loop.stop_requested = true;
    expect_hurried(RUN_ONCE);
    begin(100);
    add_hook(0, &loop.prepare, stop_the_loop);
    expect_hurried(RUN_DEFAULT);
}

static void example(void)
{
    static const char *const names[] = {"RUN_DEFAULT", "RUN_ONCE",
                                        "RUN_NOWAIT"};

    for (int mode = RUN_DEFAULT; mode <= RUN_NOWAIT; mode++) {
        begin(100);
        add_hook(0, &loop.idle, stop_itself);
        note("%s: %d", names[mode], timeout_in((enum run_mode)mode));
    }
    expect_example();
}

static void old_rules(void)
{
    begin(100);
    handle_unref(&loop.core, &timer.handle);
    expect_timeout(RUN_DEFAULT, 0);
    begin(100);
    add_hook(0, &loop.idle, print_phase);
    expect_timeout(RUN_DEFAULT, 0);
    begin(100);
    add_hook(0, &loop.prepare, close_the_hook);
    expect_timeout(RUN_ONCE, 0);
}

static void begin_with_every_phase(void)
{
    begin(0);
    add_hook(0, &loop.idle, print_phase);
    add_hook(1, &loop.prepare, print_phase);
    add_hook(2, &loop.check, print_phase);
}

static void counted(void)
{
    begin_with_every_phase();
    OK(loop_run_turn(&loop, RUN_DEFAULT));
    expect_timeout(RUN_NOWAIT, 0);
    expect_output("idle:0 prepare:0 check:1 timer idle:1 prepare:1 check:2");
    expect_number("the number of turns", (int64_t)loop.core.turn, 2);
    expect_number("`polls`, as the second poll began", polls_seen, 2);
}

static void whole_turn(void)
{
    struct handle handle = {0};

    begin_with_every_phase();
    closing = (struct closing){.callback = on_closed};
    OK(close_handle(&loop.closings, &handle, &closing));
    loop.stop_requested = poll_fails = true;
    int result = loop_run_turn(&loop, RUN_DEFAULT);

    poll_fails = false;
    expect_output("idle:0 prepare:0 poll check:1 close timer");
    expect_number("the turn's result", result, -EIO);
    loop_destroy(&loop);
}

const struct scenario scenarios[] = {
    {waits, "with nothing to do, poll waits for the next timer",
     "a 100 ms timer, in RUN_DEFAULT and in RUN_ONCE"},
    {never_waits, "in RUN_NOWAIT, poll never waits", "a 100 ms timer"},
    {stopped, "after a stop, poll does not wait, and the flag stays set",
     "a 100 ms timer, with a stop before the turn, and with one in prepare"},
    {example, "only RUN_ONCE minds an idle hook that has stopped",
     "in each mode, an idle hook stops itself beside a 100 ms timer"},
    {old_rules, "chapter 3's reasons not to wait still hold",
     "a 100 ms timer: unreferenced; beside an idle hook; beside a hook that "
     "closes itself in prepare"},
    {counted, "`polls` goes up by one just before each poll",
     "for two turns, a hook in each phase prints `polls`"},
    {whole_turn, "no phase is skipped or moved, and poll's result is returned",
     "a stopped loop with work in every phase, whose poll fails with -EIO"},
    {0}};
