#include "scripts.h"

#include <errno.h>

static int encores;
static bool poll_fails;

int __real_poller_run(struct poller *poller, int timeout);

int __wrap_poller_run(struct poller *poller, int timeout)
{
    return poll_fails ? -EIO : __real_poller_run(poller, timeout);
}

static void print_event(struct runtime *runtime, void *name)
{
    note("%s:%d", (char *)name, runtime->process.event->code);
}

static void listen_to_both(struct runtime *runtime)
{
    process_on(runtime, ON_BEFORE_EXIT,
               (struct task){print_event, "beforeExit", NULL});
    process_on(runtime, ON_EXIT, (struct task){print_event, "exit", NULL});
}

static void expect_life(struct task task, const char *output)
{
    note("code:%d", run_script_with(simulated(), task));
    expect_output(output);
}

SCRIPT(queue_three)
{
    OK(set_timeout(runtime, say("timeout"), 1));
    OK(next_tick(runtime, say("tick")));
    OK(queue_microtask(runtime, say("microtask")));
}

static void plain(void)
{
    expect_life(TASK(queue_three), "tick microtask timeout code:0");
}

SCRIPT(set_a_code)
{
    listen_to_both(runtime);
    runtime->process.exit_code = 5;
    OK(set_timeout(runtime, say("timeout"), 1));
}

static void both_events(void)
{
    expect_life(TASK(set_a_code), "timeout beforeExit:5 exit:5 code:5");
}

SCRIPT(set_an_encore)
{
    if (encores-- > 0) {
        OK(set_timeout(runtime, say("encore"), 10));
    }
}

SCRIPT(before_exit)
{
    note("beforeExit");
    set_an_encore(runtime, NULL);
}

SCRIPT(on_exit_event)
{
    note("exit");
    queue_three(runtime, NULL);
}

SCRIPT(one_encore)
{
    encores = 1;
    process_on(runtime, ON_BEFORE_EXIT, TASK(before_exit));
    process_on(runtime, ON_EXIT, TASK(on_exit_event));
}

static void example(void)
{
    OK(run_script_with(simulated(), TASK(one_encore)));
    expect_example();
}

SCRIPT(encore_by_microtask)
{
    note("beforeExit");
    OK(queue_microtask(runtime, TASK(set_an_encore)));
}

SCRIPT(two_encores)
{
    encores = 2;
    process_on(runtime, ON_BEFORE_EXIT, TASK(encore_by_microtask));
}

static void revived_by_the_drain(void)
{
    expect_life(TASK(two_encores),
                "beforeExit encore beforeExit encore beforeExit code:0");
}

static void print_closed(struct loop *loop, struct closing *closing)
{
    (void)closing;
    print_line(&loop->core, "closed");
}

SCRIPT(close_a_timer)
{
    static struct timer timer;
    static struct closing closing = {.callback = print_closed};
    struct loop *loop = &runtime->loop;

    note("beforeExit");
    if (encores-- > 0) {
        OK(close_timer(&loop->closings, &loop->timers, &timer, &closing));
    }
}

SCRIPT(close_before_exit)
{
    encores = 1;
    process_on(runtime, ON_BEFORE_EXIT, TASK(close_a_timer));
}

static void revived_by_a_close(void)
{
    expect_life(TASK(close_before_exit), "beforeExit closed beforeExit code:0");
}

SCRIPT(exit_twice)
{
    queue_three(runtime, NULL);
    process_exit(runtime, 3);
    process_exit(runtime, 4);
}

SCRIPT(exit_in_a_timeout)
{
    listen_to_both(runtime);
    OK(set_timeout(runtime, TASK(exit_twice), 1));
    OK(set_timeout(runtime, say("second"), 1));
}

static void early_exit(void)
{
    expect_life(TASK(exit_in_a_timeout), "exit:3 code:3");
}

SCRIPT(exit_with_5)
{
    print_event(runtime, "exit");
    OK(queue_microtask(runtime, say("microtask")));
    process_exit(runtime, 5);
}

SCRIPT(overrule)
{
    process_on(runtime, ON_EXIT, TASK(exit_with_5));
}

SCRIPT(overrule_an_exit)
{
    overrule(runtime, NULL);
    process_exit(runtime, 3);
}

static void exit_in_the_listener(void)
{
    expect_life(TASK(overrule), "exit:0 code:5");
    expect_life(TASK(overrule_an_exit), "exit:3 code:5");
}

static struct outcome wait_for_ever(struct runtime *runtime, struct value value,
                                    void *context)
{
    (void)value;
    (void)context;
    return returns(promise_value(promise_new(&runtime->promises)));
}

SCRIPT(hang)
{
    listen_to_both(runtime);
    OK(run_module(runtime, (struct handler){.run = wait_for_ever}));
}

SCRIPT(hang_with_a_code)
{
    hang(runtime, NULL);
    runtime->process.exit_code = 5;
}

SCRIPT(exit_with_0)
{
    OK(set_immediate(runtime, say("immediate")));
    process_exit(runtime, 0);
}

SCRIPT(hang_and_exit)
{
    hang(runtime, NULL);
    process_on(runtime, ON_BEFORE_EXIT, TASK(exit_with_0));
}

static void unsettled(void)
{
    expect_life(TASK(hang), "beforeExit:0 exit:13 code:13");
    expect_life(TASK(hang_with_a_code), "beforeExit:5 exit:5 code:5");
    expect_life(TASK(hang_and_exit), "exit:0 code:0");
}

SCRIPT(stop_the_loop)
{
    set_a_code(runtime, NULL);
    loop_stop(&runtime->loop);
}

static void stopped(void)
{
    expect_life(TASK(stop_the_loop), "exit:5 code:5");
}

static void failing_loop(void)
{
    poll_fails = true;
    int result = run_script_with(simulated(), TASK(set_a_code));

    poll_fails = false;
    expect_number("the result", result, -EIO);
    expect_output("");
}

SCRIPT(queue_and_throw)
{
    process_on(runtime, ON_UNCAUGHT_EXCEPTION, say("thrown"));
    process_off(runtime, ON_BEFORE_EXIT);
    queue_three(runtime, NULL);
    core_block(&runtime->loop.core, 5);
    throw_error(runtime, error_value("boom"));
}

SCRIPT(throw_before_exit)
{
    process_on(runtime, ON_BEFORE_EXIT, TASK(queue_and_throw));
}

SCRIPT(throw_at_exit)
{
    process_on(runtime, ON_EXIT, TASK(queue_and_throw));
}

static void throwing(void)
{
    expect_life(TASK(queue_and_throw), "thrown tick microtask timeout code:0");
    expect_life(TASK(throw_before_exit),
                "thrown timeout tick microtask code:0");
    expect_life(TASK(throw_at_exit), "thrown code:0");
}

const struct scenario scenarios[] = {
    {plain, "the script runs, then a drain, then the loop",
     "a script queues a timeout, a tick and a microtask"},
    {both_events, "when the work runs out, `beforeExit` comes and then `exit`",
     "a script sets the exit code to 5, and a timeout"},
    {example, "`beforeExit` may revive the loop; only a drain follows `exit`",
     "`beforeExit` sets a timeout once; `exit` queues one of each kind"},
    {revived_by_the_drain, "the drain after `beforeExit` may revive it too",
     "twice, `beforeExit` queues a microtask that sets a timeout"},
    {revived_by_a_close, "the loop can have work with no handle active",
     "`beforeExit` closes a timer once, so that only a close callback is owed"},
    {early_exit, "process_exit() emits `exit`, and then nothing more happens",
     "the first of two timeouts queues work, and exits with 3 and then 4"},
    {exit_in_the_listener, "process_exit() still works in the `exit` listener",
     "the listener queues a microtask and exits with 5: at a natural end, and "
     "then after an exit with 3"},
    {unsettled, "a natural end turns code 0 into 13 if a module is waiting",
     "a module waits for ever: by itself; with code 5; and with a `beforeExit` "
     "listener that queues an immediate and exits with 0"},
    {stopped, "a loop that is stopped goes straight to `exit`",
     "a script sets the code to 5 and a timeout, and stops the loop"},
    {failing_loop, "the loop's error is returned, with no event",
     "poll fails with -EIO"},
    {throwing, "a listener's throw costs its drain, and the script's does not",
     "the script, then `beforeExit`, then `exit` queues an overdue timeout, a "
     "tick and a microtask, and throws"},
    {0}};
