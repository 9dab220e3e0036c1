#include "checker.h"
#include "exercise.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static struct loop loop;
static int chatty[2];
static int silent[2];
static bool out_of_memory;

int __real_timer_start(struct timers *timers, struct timer *timer,
                       uint64_t delay);

int __wrap_timer_start(struct timers *timers, struct timer *timer,
                       uint64_t delay)
{
    return out_of_memory ? -ENOMEM : __real_timer_start(timers, timer, delay);
}

static void set_up(void)
{
    OK(loop_init(&loop, simulated()));
    OK(pipe(chatty));
    OK(pipe(silent));
}

static void run(void)
{
    OK(loop_run(&loop));
    loop_destroy(&loop);
    for (int i = 0; i < 2; i++) {
        close(chatty[i]);
        close(silent[i]);
    }
}

static void report(struct loop *given, struct wait *wait, int result)
{
    const char *outcome = result == 0            ? "readable"
                          : result == -ETIMEDOUT ? "timed out"
                          : result == -EPERM     ? "refused"
                                                 : "an unknown result";

    note("%s: %s at %d", (char *)wait->context, outcome, (int)given->core.now);
    expect(given->core.turn < 10, "one call of done", "a call in every turn");
}

static void speak(struct loop *given, struct timer *timer)
{
    (void)given;
    (void)timer;
    OK(write(chatty[1], "!", 1));
}

static void example(void)
{
    struct wait first = {.done = report, .context = "chatty"};
    struct wait second = {.done = report, .context = "silent"};
    struct timer speaker = {.callback = speak};

    set_up();
    OK(wait_readable(&loop, &first, chatty[0], 100));
    OK(wait_readable(&loop, &second, silent[0], 100));
    OK(timer_start(&loop.timers, &speaker, 30));
    run();
    expect_example();
}

static void too_late(void)
{
    struct wait wait = {.done = report, .context = "slow"};
    struct timer speaker = {.callback = speak};

    set_up();
    OK(wait_readable(&loop, &wait, chatty[0], 20));
    OK(timer_start(&loop.timers, &speaker, 50));
    run();
    expect_output("slow: timed out at 20");
}

static void report_and_free(struct loop *given, struct wait *wait, int result)
{
    report(given, wait, result);
    free(wait);
}

static void report_and_retry(struct loop *given, struct wait *wait, int result)
{
    report(given, wait, result);
    wait->done = report_and_free;
    OK(wait_readable(given, wait, silent[0], 15));
}

static void reused_then_freed(void)
{
    struct wait *wait = malloc(sizeof *wait);

    expect(wait != NULL, "memory for the checker", "none left");
    *wait = (struct wait){.done = report_and_retry, .context = "try"};
    set_up();
    OK(wait_readable(&loop, wait, silent[0], 10));
    run();
    expect_output("try: timed out at 10 | try: timed out at 25");
}

static void long_limit(void)
{
    const uint64_t limit = 5000000000;
    struct wait wait = {.done = report, .context = "patient"};

    set_up();
    OK(wait_readable(&loop, &wait, silent[0], limit));
    run();
    expect_number("ms waited", (int64_t)observed.simulation.now,
                  (int64_t)limit);
}

static void refused(void)
{
    struct wait wait = {.done = report, .context = "file"};
    int file = (int)OK(open("plain-file", O_CREAT | O_RDONLY, 0600));

    set_up();
    OK(wait_readable(&loop, &wait, file, 10));
    run();
    close(file);
    expect_output("file: refused at 0");
}

static void cannot_begin(void)
{
    struct wait wait = {.done = report, .context = "bad"};

    set_up();
    expect_number("result", wait_readable(&loop, &wait, -1, 10), -EBADF);
    expect_number("handles left active", (int64_t)loop.core.alive, 0);
    run();
    expect_output("");
}

static void no_timer(void)
{
    struct wait wait = {.done = report, .context = "untimed"};

    set_up();
    out_of_memory = true;
    expect_number("result", wait_readable(&loop, &wait, silent[0], 10),
                  -ENOMEM);
    out_of_memory = false;
    expect_number("handles left active", (int64_t)loop.core.alive, 0);
    run();
    expect_output("");
}

static void reused_when_readable(void)
{
    struct wait *wait = malloc(sizeof *wait);

    expect(wait != NULL, "memory for the checker", "none left");
    *wait = (struct wait){.done = report_and_retry, .context = "try"};
    set_up();
    OK(write(chatty[1], "!", 1));
    OK(wait_readable(&loop, wait, chatty[0], 10));
    run();
    expect_output("try: readable at 0 | try: timed out at 15");
}

const struct scenario scenarios[] = {
    {example, "done is called once, for whichever comes first",
     "wait 100 ms for each of two pipes; one is written to at 30 ms"},
    {too_late, "after a timeout, the descriptor is no longer watched",
     "wait 20 ms for a pipe that is written to at 50 ms"},
    {reused_then_freed, "done may free or reuse the wait",
     "after 10 ms, done waits 15 ms more; the second time, it frees the wait"},
    {reused_when_readable, "done may reuse the wait, whichever side won",
     "a pipe is readable at once; done then waits 15 ms for a silent one"},
    {long_limit, "the limit can be any uint64_t",
     "wait 58 days for a silent pipe"},
    {refused, "the watcher's error is passed on to done",
     "wait for a regular file, which the kernel refuses to watch"},
    {cannot_begin, "a wait that cannot begin leaves nothing running",
     "wait for descriptor -1, which watcher_start() rejects with -EBADF"},
    {no_timer, "a wait whose timer cannot start leaves nothing running",
     "wait for a pipe, but timer_start() fails with -ENOMEM"},
    {0}};
