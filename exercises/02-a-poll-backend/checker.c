#include "checker.h"
#include "loop.h"
#include "pollable.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    BOTH = READABLE | WRITABLE,
    MANY = 2500,
    A_FILE = MANY
};

/** Plays the kernel's part in every scenario but the example. */
static struct kernel {
    bool pretending;
    short ready[MANY]; /* By descriptor. */
    int error;
    bool out_of_memory;
} kernel;

static void *state;
static struct event batch[BATCH_SIZE];

int __real_poll(struct pollfd *slots, nfds_t count, int timeout);
int __real_pollable_check(int fd);
void *__real_realloc(void *memory, size_t size);

int __wrap_poll(struct pollfd *slots, nfds_t count, int timeout)
{
    int ready = 0;

    if (!kernel.pretending) {
        return __real_poll(slots, count, timeout);
    }
    observed.waits++;
    observed.last_timeout = timeout;
    for (struct pollfd *slot = slots; count > 0; count--, slot++) {
        int heard = slot->events | POLLERR | POLLHUP | POLLNVAL;

        expect(slot->fd < MANY, "poll() is given only slots that are in use",
               "it was given one that was never set, and holds rubbish");
        slot->revents =
            (short)(slot->fd < 0 ? 0 : kernel.ready[slot->fd] & heard);
        ready += slot->revents != 0;
    }
    /* After a success, errno holds whatever failed last. */
    errno = kernel.error != 0 ? kernel.error : ENOENT;
    return kernel.error != 0 ? -1 : ready;
}

/** An answer may call either, and the pretend kernel skips blanks for itself.
 */
int __wrap_pollable_poll(struct pollfd *slots, size_t count, int timeout)
{
    return __wrap_poll(slots, (nfds_t)count, timeout);
}

int __wrap_pollable_check(int fd)
{
    if (!kernel.pretending) {
        return __real_pollable_check(fd);
    }
    return fd == A_FILE ? -EPERM : 0;
}

/** Fills new room with what the kernel would not skip, as real rubbish may. */
void *__wrap_realloc(void *memory, size_t size)
{
    static uintptr_t latest;
    static size_t latest_size;
    size_t kept = memory == NULL                 ? 0
                  : (uintptr_t)memory == ~latest ? latest_size
                                                 : size;
    char *block = kernel.out_of_memory ? NULL : __real_realloc(memory, size);

    if (block != NULL) {
        if (kept < size) {
            memset(block + kept, 0x55, size - kept);
        }
        latest = ~(uintptr_t)block; /* Inverted, so as to hide no leak. */
        latest_size = size;
    }
    return block;
}

static void set_up(void)
{
    kernel = (struct kernel){.pretending = true};
    OK(poll_backend.open(&state));
}

static void change(int fd, int before, int after)
{
    expect_number("the result", poll_backend.change(state, fd, before, after),
                  0);
}

/** Waits, and prints the batch as one line, so that waits can be told apart. */
static void look(void)
{
    const char *names[] = {"nothing", "readable", "writable", "both"};
    char line[128] = "";

    memset(batch, 0x55, sizeof batch);
    int count = (int)OK(poll_backend.wait(state, batch, 0));

    for (int i = 0; i < count; i++) {
        int ready = batch[i].ready;
        size_t used = strlen(line);

        snprintf(line + used, sizeof line - used, "%s%d %s", i > 0 ? " + " : "",
                 batch[i].fd, ready & ~BOTH ? "unknown" : names[ready]);
    }
    note("%s", count > 0 ? line : "no events");
}

static void finish(const char *output)
{
    expect_output(output);
    poll_backend.close(state);
}

static void one_descriptor(void)
{
    set_up();
    change(3, 0, READABLE);
    look();
    kernel.ready[3] = POLLIN;
    look();
    look();
    finish("no events | 3 readable | 3 readable");
}

static void changes(void)
{
    set_up();
    kernel.ready[3] = POLLIN | POLLOUT;
    change(3, 0, WRITABLE);
    look();
    change(3, WRITABLE, BOTH);
    look();
    change(3, BOTH, READABLE);
    look();
    finish("3 writable | 3 both | 3 readable");
}

static void several(void)
{
    set_up();
    kernel.ready[0] = kernel.ready[4] = kernel.ready[90] = POLLIN;
    change(90, 0, READABLE);
    change(0, 0, READABLE);
    change(7, 0, READABLE);
    change(4, 0, READABLE);
    look();
    kernel.ready[90] = 0;
    look();
    kernel.ready[90] = POLLIN;
    look();
    finish("0 readable + 4 readable + 90 readable | 0 readable + 4 readable | "
           "0 readable + 4 readable + 90 readable");
}

static void trouble(void)
{
    set_up();
    kernel.ready[3] = POLLHUP;
    kernel.ready[4] = POLLERR;
    kernel.ready[5] = POLLNVAL;
    for (int fd = 3; fd <= 5; fd++) {
        change(fd, 0, READABLE);
    }
    look();
    finish("3 both + 4 both + 5 both");
}

static void unwatch(void)
{
    set_up();
    kernel.ready[0] = kernel.ready[1] = kernel.ready[2] = POLLHUP;
    for (int fd = 0; fd <= 2; fd++) {
        change(fd, 0, READABLE);
    }
    change(1, READABLE, 0);
    look();
    change(2, READABLE, 0);
    look();
    change(0, READABLE, 0);
    look();
    change(2, 0, READABLE);
    look();
    finish("0 both + 2 both | 0 both | no events | 2 both");
}

static void timeouts(void)
{
    const int limits[] = {250, -1, 0};

    set_up();
    for (int i = 0; i < 3; i++) {
        expect_number("events", poll_backend.wait(state, batch, limits[i]), 0);
        expect_number("calls of poll()", observed.waits, i + 1);
        expect_number("its timeout", observed.last_timeout, limits[i]);
    }
    kernel.error = EINTR;
    expect_number("the result", poll_backend.wait(state, batch, 9), -EINTR);
    finish("");
}

static void refusals(void)
{
    set_up();
    expect_number("the result", poll_backend.change(state, A_FILE, 0, READABLE),
                  -EPERM);
    kernel.out_of_memory = true;
    expect_number("the result", poll_backend.change(state, 900, 0, READABLE),
                  -ENOMEM);
    kernel.out_of_memory = false;
    kernel.ready[900] = kernel.ready[3] = POLLIN;
    look();
    change(3, 0, READABLE);
    look();
    finish("no events | 3 readable");
}

static void receive(struct loop *loop, struct watcher *watcher, int ready)
{
    char text[8];

    OK(ready);
    int length = (int)read(watcher->fd, text, sizeof text);

    if (length > 0) {
        note("read %.*s at %d", length, text, (int)loop->core.now);
    } else {
        note("closed at %d", (int)loop->core.now);
        watcher_stop(&loop->poller, watcher);
    }
}

static void write_then_close(struct loop *loop, struct timer *timer)
{
    const int *fd = timer->context;

    if (loop->core.now == 10) {
        OK(write(*fd, "hello", 5));
    } else {
        close(*fd);
        timer_stop(&loop->timers, timer);
    }
}

static void example(void)
{
    struct options options = simulated();
    struct loop loop;
    int ends[2];

    kernel.pretending = false;
    options.use_poll = true;
    OK(pipe(ends));
    struct watcher reader = {.callback = receive, .fd = ends[0]};
    struct timer writer = {
        .callback = write_then_close, .context = &ends[1], .repeat = 10};

    OK(loop_init(&loop, options));
    trace_name(&loop.core, &reader, "reader");
    trace_name(&loop.core, &writer, "writer");
    OK(watcher_start(&loop.poller, &reader, READABLE));
    OK(timer_start(&loop.timers, &writer, 10));
    OK(loop_run(&loop));
    loop_destroy(&loop);
    close(ends[0]);
    expect_example();
}

/** Watches `count` ready descriptors. Returns how many the waits report. */
static int reported_of(int count, int waits)
{
    int reported_by[MANY] = {0};
    int reported = 0;

    set_up();
    for (int fd = 0; fd < count; fd++) {
        kernel.ready[fd] = POLLIN;
        change(fd, 0, READABLE);
    }
    for (int wait = 1; wait <= waits; wait++) {
        expect_number("events", poll_backend.wait(state, batch, 0), BATCH_SIZE);
        for (int i = 0; i < BATCH_SIZE; i++) {
            int fd = batch[i].fd;

            expect(fd >= 0 && fd < count && reported_by[fd] != wait,
                   "each event is for a different, ready descriptor",
                   "one is repeated, or is not ready");
            reported += reported_by[fd] == 0;
            reported_by[fd] = wait;
        }
    }
    return reported;
}

static void full_batch(void)
{
    reported_of(MANY, 1);
    finish("");
}

static void left_out_come_first(void)
{
    expect_number("different descriptors in the two batches",
                  reported_of(MANY, 2), (int64_t)2 * BATCH_SIZE);
    finish("");
}

static void nobody_starves(void)
{
    expect_number("descriptors reported", reported_of(MANY, 3), MANY);
    memset(kernel.ready, 0, sizeof kernel.ready);
    kernel.ready[0] = kernel.ready[2000] = POLLIN;
    look();
    finish("0 readable + 2000 readable");
}

static void shrunk(void)
{
    reported_of(MANY, 2);
    for (int fd = MANY - 1; fd >= 1500; fd--) {
        change(fd, READABLE, 0);
    }
    expect_number("events", poll_backend.wait(state, batch, 0), BATCH_SIZE);
    for (int i = 0; i < BATCH_SIZE; i++) {
        expect(batch[i].fd >= 0 && batch[i].fd < 1500,
               "events for descriptors that are watched", "one for another");
    }
    finish("");
}

const struct scenario scenarios[] = {
    {one_descriptor, "a watched descriptor gives an event while it is ready",
     "watch 3 for reading; wait once before it is ready, and twice after"},
    {changes, "a descriptor is watched for what the latest change asked",
     "3 is ready for both; watch it for writing, for both, and for reading"},
    {several, "each ready descriptor gives one event, the lowest first",
     "watch 90, 0, 7 and 4; 7 is never ready, and 90 not in the second wait"},
    {trouble, "an error or a hang-up counts as both readable and writable",
     "the kernel says POLLHUP of 3, POLLERR of 4 and POLLNVAL of 5"},
    {unwatch, "a descriptor that is no longer watched is left out of the wait",
     "0, 1 and 2 have hung up; drop 1, drop 2, drop 0 and watch 2 again, with "
     "a wait after each"},
    {timeouts, "a wait is one call of poll(), and its failure is -errno",
     "watch nothing; wait for 250, -1 and 0 ms; then a signal interrupts"},
    {refusals, "a new descriptor that is refused, or has no slot, is an error",
     "watch a file on disk; watch 900 with no memory; then watch 3"},
    {example, "the loop runs on this backend",
     "a real pipe is written to at 10 ms, and closed at 20"},
    {full_batch, "a batch holds at most BATCH_SIZE events",
     "2,500 descriptors are ready"},
    {nobody_starves, "a full batch carries on from where the last one stopped",
     "2,500 descriptors stay ready for three waits; then only 0 and 2000 are"},
    {left_out_come_first, "none is heard twice while another is left out",
     "2,500 descriptors stay ready for two waits"},
    {shrunk, "descriptors may be dropped between one full batch and the next",
     "2,500 are ready for two waits; drop the last 1,000, and wait again"},
    {0}};
