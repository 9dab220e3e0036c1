#include "checker.h"
#include "loop.h"

#include <errno.h>
#include <unistd.h>

static struct loop loop;
static struct watcher reader;
static struct timer timer;
static int ends[2];
static int letters_expected;

static void say(const char *what)
{
    note("turn %d: %s at %d", (int)loop.core.turn, what, (int)loop.core.now);
}

static void read_letter(struct loop *given, struct watcher *watcher, int ready)
{
    char letter;

    OK(ready);
    OK(read(watcher->fd, &letter, 1));
    say("read a letter");
    if (--letters_expected == 0) {
        watcher_stop(&given->poller, watcher);
    }
}

static void post(struct loop *given, struct timer *fired)
{
    (void)given;
    (void)fired;
    say("post");
    OK(write(ends[1], "!", 1));
}

/** If any letters are expected, the first of them is waiting already. */
static void set_up(int letters)
{
    OK(loop_init(&loop, simulated()));
    OK(pipe(ends));
    reader = (struct watcher){.callback = read_letter, .fd = ends[0]};
    timer = (struct timer){.callback = post};
    letters_expected = letters;
    if (letters > 0) {
        OK(write(ends[1], "!", 1));
        OK(watcher_start(&loop.poller, &reader, READABLE));
    }
}

static void run(int result, int still_active)
{
    expect_number("the result", loop_run(&loop), result);
    expect_number("timers and watchers left", (int64_t)loop.core.alive,
                  still_active);
    loop_destroy(&loop);
    close(ends[0]);
    close(ends[1]);
}

static void one_timer(void)
{
    set_up(0);
    OK(timer_start(&loop.timers, &timer, 7000));
    run(0, 0);
    expect_number("polls", observed.waits, 1);
    expect_number("the timeout", observed.last_timeout, 7000);
}

static void one_watcher(void)
{
    set_up(1);
    run(0, 0);
    expect_number("the timeout", observed.last_timeout, -1);
}

static void example(void)
{
    set_up(2);
    OK(timer_start(&loop.timers, &timer, 200));
    run(0, 0);
    expect_example();
}

static void both_ready(void)
{
    set_up(1);
    OK(timer_start(&loop.timers, &timer, 0));
    run(0, 0);
    expect_output("turn 1: read a letter at 0 | turn 1: post at 0");
    expect_number("the timeout", observed.last_timeout, 0);
}

static void nothing_to_do(void)
{
    set_up(0);
    run(0, 0);
    expect_number("turns", (int64_t)loop.core.turn, 0);
}

static int fail_to_wait(void *context, int timeout, kernel_wait *ask,
                        void *poller)
{
    (void)context;
    (void)timeout;
    (void)ask;
    (void)poller;
    return -ENOMEM;
}

static void poll_fails(void)
{
    set_up(0);
    loop.core.clock.wait = fail_to_wait;
    OK(timer_start(&loop.timers, &timer, 0));
    run(-ENOMEM, 1);
}

static void read_slowly(struct loop *given, struct watcher *watcher, int ready)
{
    read_letter(given, watcher, ready);
    core_block(&given->core, 50);
}

static void slow_reader(void)
{
    set_up(1);
    reader.callback = read_slowly;
    OK(timer_start(&loop.timers, &timer, 20));
    run(0, 0);
    expect_output("turn 1: read a letter at 0 | turn 1: post at 50");
}

const struct scenario scenarios[] = {
    {one_timer, "poll waits until the first deadline, and then timers run",
     "one timer, of 7,000 ms"},
    {one_watcher, "a watcher keeps the loop going, and poll has no limit",
     "one watcher, whose letter is waiting, and no timer"},
    {example, "the loop counts its turns, and asks for each one's timeout",
     "a letter is waiting, and a timer posts another at 200 ms"},
    {both_ready, "poll runs before the timers, even if one is due",
     "a letter is waiting, and a timer is due already"},
    {slow_reader, "every turn has a timers pass, however poll ended",
     "a letter is waiting, and takes 50 ms to read; a timer is due at 20"},
    {nothing_to_do, "with nothing active, the loop makes no turn",
     "run an empty loop"},
    {poll_fails, "if poll fails, the loop returns its error at once",
     "a timer is due, but the wait fails with -ENOMEM"},
    {0}};
