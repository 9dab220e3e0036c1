#include "checker.h"
#include "exercise.h"

#include <errno.h>

static bool next_poll_fails;

int __real_poller_run(struct poller *poller, int timeout);

int __wrap_poller_run(struct poller *poller, int timeout)
{
    bool fails = next_poll_fails;

    next_poll_fails = false;
    return fails ? -EIO : __real_poller_run(poller, timeout);
}

static void ring(struct loop *loop, struct timer *timer)
{
    bool *done = timer->context;

    note("timer at %d", (int)loop->core.now);
    if (done != NULL) {
        *done = true;
    }
}

/** Timer number `setter`, from 1, sets the flag. Returns the turns made. */
static int64_t run(bool done, int setter)
{
    struct loop loop;
    struct timer timers[3];

    OK(loop_init(&loop, simulated()));
    for (int i = 0; i < 3; i++) {
        timers[i] = (struct timer){.callback = ring,
                                   .context = i + 1 == setter ? &done : NULL};
        OK(timer_start(&loop.timers, &timers[i], 100 * (uint64_t)(i + 1)));
    }
    note("returned %d", run_until(&loop, &done));

    int64_t turns = (int64_t)loop.core.turn;

    loop_destroy(&loop);
    return turns;
}

static void example(void)
{
    int64_t turns = run(false, 2);

    expect_example();
    expect_number("the number of turns", turns, 2);
}

static void already_done(void)
{
    run(true, 0);
    expect_output("returned 1");
}

static void never_done(void)
{
    run(false, 0);
    expect_output("timer at 100 | timer at 200 | timer at 300 | returned 0");
}

static void done_at_the_last(void)
{
    run(false, 3);
    expect_output("timer at 100 | timer at 200 | timer at 300 | returned 1");
}

static void failing_poll(void)
{
    next_poll_fails = true;
    run(false, 2);
    expect_output("returned -5");
}

const struct scenario scenarios[] = {
    {example, "it sleeps between turns, and returns as soon as the flag is set",
     "timers at 100, 200 and 300 ms; the second sets the flag"},
    {already_done, "if the flag is set already, no turn is made",
     "the same timers, with the flag set beforehand"},
    {never_done, "it gives up when the loop has no more work",
     "the same timers, and none sets the flag"},
    {done_at_the_last, "a flag set by the very last callback counts",
     "the same timers; the third sets the flag"},
    {failing_poll, "an error from the loop is passed on at once",
     "the example's timers, but the first poll fails with -EIO, which is -5"},
    {0}};
