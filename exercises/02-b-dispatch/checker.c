#include "callback_returns.h"
#include "loop.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    BOTH = READABLE | WRITABLE,
    A_FILE = BATCH_SIZE
};

/** What the pretend kernel is to answer, and what it has been asked. */
static struct kernel {
    int full_batches; /* These come first. */
    struct event events[BATCH_SIZE];
    int count; /* Of `events`, which come next; or an error. */
    int waits;
    int timeout; /* That of the first wait. */
} kernel;

static struct loop loop;
static struct watcher *watchers[A_FILE + 1];
static void (*meddle)(void);
static int calls;

static int pretend_change(void *state, int fd, int before, int after)
{
    (void)state;
    (void)before;
    (void)after;
    return fd == A_FILE ? -EPERM : 0;
}

static int pretend_wait(void *context, int timeout, kernel_wait *ask,
                        void *poller)
{
    (void)context;
    (void)ask;
    (void)poller;
    if (kernel.waits++ == 0) {
        kernel.timeout = timeout;
    } else {
        expect(kernel.waits <= kernel.full_batches + 1,
               "no wait after one that did not fill the batch", "another wait");
        expect_number("the timeout of a further wait", timeout, 0);
    }
    if (kernel.waits > kernel.full_batches) {
        memcpy(loop.poller.batch, kernel.events, sizeof kernel.events);
        return kernel.count;
    }
    for (int fd = 0; fd < BATCH_SIZE; fd++) {
        loop.poller.batch[fd] = (struct event){fd, READABLE};
    }
    return BATCH_SIZE;
}

/** The first call of a scenario also meddles, if it is asked to. */
static void report(struct loop *given, struct watcher *watcher, int ready)
{
    const char *names[] = {"with no flags", "readable", "writable", "both"};

    note_callback(&given->core);
    if (kernel.full_batches == 0 && ready >= 0) {
        note("%d %s", watcher->fd, names[ready & BOTH]);
    }
    if (calls++ == 0 && meddle != NULL) {
        meddle();
    }
}

static void watch(int fd, int wanted)
{
    watchers[fd] = malloc(sizeof *watchers[fd]);
    expect(watchers[fd] != NULL, "memory for the checker", "none left");
    *watchers[fd] = (struct watcher){.callback = report, .fd = fd};
    OK(watcher_start(&loop.poller, watchers[fd], wanted));
}

static void stop_and_free(int fd)
{
    watcher_stop(&loop.poller, watchers[fd]);
    free(watchers[fd]);
    watchers[fd] = NULL;
}

static void set_up(void)
{
    static struct backend backend;
    struct options options = simulated();

    options.clock.wait = pretend_wait;
    OK(loop_init(&loop, options));
    backend = *loop.poller.backend;
    backend.change = pretend_change;
    loop.poller.backend = &backend;
    kernel = (struct kernel){0};
    meddle = NULL;
    calls = 0;
}

static void watch_ready(int fd, int wanted, int ready)
{
    watch(fd, wanted);
    kernel.events[kernel.count++] = (struct event){fd, ready};
}

static void run_phase(int timeout, int result)
{
    kernel.waits = 0;
    expect_number("the result", poller_run(&loop.poller, timeout), result);
    expect_called_by("a call by way of poller_notify()");
}

static void tear_down(void)
{
    for (int fd = 0; fd <= A_FILE; fd++) {
        if (watchers[fd] != NULL) {
            stop_and_free(fd);
        }
    }
    loop_destroy(&loop);
}

static void nothing_ready(void)
{
    set_up();
    run_phase(250, 0);
    expect_number("waits", kernel.waits, 1);
    expect_number("the timeout", kernel.timeout, 250);
    watch(A_FILE, READABLE);
    run_phase(250, 0);
    expect_number("the timeout that begin_poll() chose", kernel.timeout, 0);
    kernel.count = -ENOMEM;
    run_phase(-1, -ENOMEM);
    tear_down();
}

static void example(void)
{
    set_up();
    watch_ready(5, BOTH, READABLE);
    watch_ready(3, BOTH, WRITABLE);
    watch_ready(4, BOTH, BOTH);
    kernel.events[kernel.count] = kernel.events[0]; /* Left from long ago. */
    run_phase(-1, 0);
    expect_example();
    tear_down();
}

static void hung_up(void)
{
    set_up();
    watch_ready(3, READABLE, BOTH);
    watch_ready(4, WRITABLE, BOTH);
    run_phase(-1, 0);
    expect_output("3 readable | 4 writable");
    tear_down();
}

static void run_with_meddling(void (*how)(void))
{
    set_up();
    for (int fd = 3; fd <= 6; fd++) {
        watch_ready(fd, READABLE, READABLE);
    }
    meddle = how;
    run_phase(-1, 0);
}

static void free_3_and_4(void)
{
    stop_and_free(3);
    stop_and_free(4);
}

static void stopped(void)
{
    run_with_meddling(free_3_and_4);
    expect_output("3 readable | 5 readable | 6 readable");
    tear_down();
}

static void turn_4_to_writing(void)
{
    OK(watcher_start(&loop.poller, watchers[4], WRITABLE));
    watch(900, READABLE); /* The array of watchers grows, and may move. */
}

static void changed(void)
{
    run_with_meddling(turn_4_to_writing);
    expect_output("3 readable | 5 readable | 6 readable");
    tear_down();
}

static void replace_4_and_6(void)
{
    for (int fd = 4; fd <= 6; fd += 2) {
        stop_and_free(fd);
        watch(fd, READABLE);
    }
}

static void reused(void)
{
    run_with_meddling(replace_4_and_6);
    expect_output("3 readable | 5 readable");
    tear_down();
}

static void next_batch(void)
{
    run_with_meddling(replace_4_and_6);
    expect_output("3 readable | 5 readable");
    replace_4_and_6();
    run_phase(-1, 0);
    expect_output("3 readable | 4 readable | 5 readable | 6 readable");
    tear_down();
}

static void replace_the_last(void)
{
    stop_and_free(BATCH_SIZE - 1);
    watch(BATCH_SIZE - 1, READABLE);
}

/** The first callback costs the first batch its last event. */
static void flood(int full_batches, int then, int result)
{
    set_up();
    for (int fd = 0; fd < BATCH_SIZE; fd++) {
        watch_ready(fd, READABLE, READABLE);
    }
    kernel.full_batches = full_batches;
    kernel.count = then;
    meddle = replace_the_last;
    run_phase(250, result);
    tear_down();
}

static void full_batches(void)
{
    flood(2, BATCH_SIZE - 1, 0);
    expect_number("waits", kernel.waits, 3);
    expect_number("callbacks", calls, 3 * BATCH_SIZE - 2);
    flood(1, -ENOMEM, -ENOMEM);
}

static void endless_flood(void)
{
    flood(60, 0, 0);
    expect_number("waits", kernel.waits, 48);
    expect_number("callbacks", calls, INT64_C(48) * BATCH_SIZE - 1);
}

const struct scenario scenarios[] = {
    {nothing_ready, "the phase waits once, and returns 0 or the wait's error",
     "three phases with no events: a plain one, one that refuses a file, and "
     "one whose wait fails"},
    {example, "each event goes to its watcher, in the order of the batch",
     "5 is readable, 3 is writable, and 4 is both"},
    {hung_up, "a watcher hears only the flags that it wants",
     "3 and 4 are ready for both; 3 wants to read, and 4 to write"},
    {stopped, "a watcher that a callback has stopped is not called",
     "3 to 6 are readable; 3's callback stops and frees 3 and 4"},
    {changed, "what counts is what a watcher wants when its event is reached",
     "3 to 6 are readable; 3's callback has 4 want only to write"},
    {reused, "a new watcher does not get the event of the one before it",
     "3 to 6 are readable; 3's callback replaces the watchers of 4 and 6"},
    {next_batch, "forgetting events does not affect later batches",
     "replace the watchers of 4 and 6 during a phase and after it; poll again"},
    {full_batches, "a full batch is followed by a wait with a timeout of 0",
     "two full batches and one a single event short, or one and an error; the "
     "first callback replaces the last watcher"},
    {endless_flood, "the phase takes no more than MOST_BATCHES batches",
     "every batch is full; the first callback replaces the last watcher"},
    {0}};
