#include "checker.h"
#include "store_trap.h"

static struct timer timer;
static struct hook check;
static int beats;
static bool poll_fails;

int __real_poller_run(struct poller *poller, int timeout);

int __wrap_poller_run(struct poller *poller, int timeout)
{
    bool fails = poll_fails;

    poll_fails = false;
    return fails ? -EIO : __real_poller_run(poller, timeout);
}

static void beat(struct loop *loop, struct timer *pulse)
{
    note("beat %d", ++beats);
    if (beats == 2) {
        loop_stop(loop);
    } else if (beats == 5) {
        timer_stop(&loop->timers, pulse);
    }
}

static void ring(struct loop *loop, struct timer *fired)
{
    (void)fired;
    print_line(&loop->core, "timer");
}

static void ring_and_stop(struct loop *loop, struct timer *fired)
{
    ring(loop, fired);
    loop_stop(loop);
}

static void on_check(struct loop *loop, struct hook *hook)
{
    (void)hook;
    print_line(&loop->core, "check");
}

static void start_timer(struct loop *loop,
                        void (*callback)(struct loop *, struct timer *),
                        uint64_t delay)
{
    timer = (struct timer){.callback = callback};
    OK(timer_start(&loop->timers, &timer, delay));
}

/** Every turn shows, by way of a check hook that keeps nothing alive. */
static void begin(struct loop *loop)
{
    OK(loop_init(loop, simulated()));
    check = (struct hook){.callback = on_check};
    OK(hook_start(&loop->check, &check));
    handle_unref(&loop->core, &check.handle);
}

static void run(struct loop *loop, enum run_mode mode)
{
    note("returned %d", loop_run_mode(loop, mode));
}

static void end(struct loop *loop, const char *output)
{
    expect_output(output);
    loop_destroy(loop);
}

static void to_the_end(void)
{
    struct loop loop;

    begin(&loop);
    start_timer(&loop, ring, 100);
    run(&loop, RUN_DEFAULT);
    end(&loop, "check | timer | returned 0");
}

static void single_turns(void)
{
    struct loop loop;

    begin(&loop);
    start_timer(&loop, ring, 100);
    timer.repeat = 100;
    run(&loop, RUN_NOWAIT);
    run(&loop, RUN_ONCE);
    timer.repeat = 0;
    run(&loop, RUN_ONCE);
    end(&loop, "check | returned 1 | check | timer | returned 1 | check | "
               "timer | returned 0");
}

static void example(void)
{
    struct loop loop;

    beats = 0;
    OK(loop_init(&loop, simulated()));
    start_timer(&loop, beat, 100);
    timer.repeat = 100;
    run(&loop, RUN_DEFAULT);
    run(&loop, RUN_DEFAULT);
    loop_destroy(&loop);
    expect_example();
}

static void entry_pass(void)
{
    struct loop loop;

    begin(&loop);
    for (int mode = RUN_DEFAULT; mode <= RUN_NOWAIT; mode++) {
        start_timer(&loop, ring, 0);
        run(&loop, (enum run_mode)mode);
    }
    end(&loop, "timer | check | returned 0 | check | timer | returned 0 | "
               "check | timer | returned 0");
}

static void stopped_beforehand(void)
{
    struct loop loop;

    begin(&loop);
    start_timer(&loop, ring_and_stop, 0);
    for (int mode = RUN_DEFAULT; mode <= RUN_NOWAIT; mode++) {
        loop_stop(&loop);
        run(&loop, (enum run_mode)mode);
    }
    run(&loop, RUN_DEFAULT);
    end(&loop, "returned 1 | returned 1 | returned 1 | timer | returned 1");
}

static void dead_loop(void)
{
    struct loop loop;

    begin(&loop);
    start_timer(&loop, ring, 10);
    handle_unref(&loop.core, &timer.handle);
    for (int mode = RUN_DEFAULT; mode <= RUN_NOWAIT; mode++) {
        core_block(&loop.core, 40);
        run(&loop, (enum run_mode)mode);
        expect_number("the cached time", (int64_t)loop.core.now,
                      (int64_t)observed.simulation.now);
    }
    end(&loop, "returned 0 | returned 0 | returned 0");
}

static void expect_flag_clear(const struct loop *loop)
{
    expect(!loop->stop_requested, "a flag that is clear", "one that is set");
}

static void failing_turn(void)
{
    struct loop loop;

    begin(&loop);
    start_timer(&loop, ring, 100);
    poll_fails = true;
    expect_number("the result", loop_run(&loop), -EIO);
    end(&loop, "check");
}

static void always_cleared(void)
{
    struct loop loop;

    begin(&loop);
    loop_stop(&loop);
    OK(loop_run(&loop));
    expect_flag_clear(&loop);
    for (int fails = 0; fails <= 1; fails++) {
        start_timer(&loop, ring_and_stop, 0);
        poll_fails = fails;
        expect_number("the result", loop_run_mode(&loop, RUN_ONCE),
                      fails ? -EIO : 0);
        expect_flag_clear(&loop);
    }
    loop_destroy(&loop);
}

static void no_needless_store(void)
{
    char *memory;
    struct loop *loop = store_trap_place_loop(&memory);

    begin(loop);
    store_trap_set(&loop->stop_requested, 1);
    for (int mode = RUN_DEFAULT; mode <= RUN_NOWAIT; mode++) {
        start_timer(loop, ring, 0);
        OK(loop_run_mode(loop, (enum run_mode)mode));
    }
    OK(loop_run(loop));
    expect(store_trap_lift() == 0, "no store to the flag", "a store to it");
    loop_destroy(loop);
    free(memory);
}

const struct scenario scenarios[] = {
    {to_the_end, "the default mode makes turns until the loop is dead",
     "one timer of 100 ms; an unreferenced check hook prints in each turn"},
    {single_turns, "the other modes make one turn, and say if there is more",
     "a timer is to fire at 100 and 200 ms; RUN_NOWAIT, then RUN_ONCE twice"},
    {example, "a stop ends the run after this turn, and the next run goes on",
     "a timer stops the loop at its second beat, and itself at its fifth"},
    {entry_pass,
     "only the default mode has an entry pass, and a turn follows it",
     "a timer that is due already, in RUN_DEFAULT, RUN_ONCE and RUN_NOWAIT"},
    {stopped_beforehand,
     "a stop means no further pass or turn; and with no turn, the result is "
     "whether the loop was alive when the run began",
     "stop before a run in each mode; then run, and the only timer stops the "
     "loop in the entry pass"},
    {dead_loop, "a dead loop reads the clock, and runs nothing",
     "40 ms pass before a run in each mode, with only an unreferenced timer of "
     "10 ms"},
    {failing_turn, "a turn's error ends the run, and is returned",
     "the first poll fails with -EIO"},
    {always_cleared, "however a run ends, the flag is cleared",
     "stop a dead loop, a single turn, and a turn that fails"},
    {no_needless_store, "the flag is written to only if it is set",
     "runs that nobody stops, with the flag on a read-only page"},
    {0}};
