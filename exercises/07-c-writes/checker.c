#include "checker.h"
#include "error_names.h"
#include "loop.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

static struct loop loop;
static struct stream stream;
static struct stream_request a, b, c;
static int ends[2];
static char flood[STREAM_HIGH_WATER];

/* The checker plays the kernel. The real socket is always writable. */
static size_t room;
static int refusal;
static bool out_of_memory;

ssize_t __wrap_send(int fd, const void *bytes, size_t length, int flags)
{
    size_t taken = length < room ? length : room;
    int error = refusal;

    (void)fd;
    (void)flags;
    refusal = 0;
    if (error < 0 || (room == 0 && length > 0)) {
        errno = error < 0 ? -error : EAGAIN;
        return -1;
    }
    room -= taken;
    if (taken > 0 && taken < 100) {
        note("sent %.*s", (int)taken, (const char *)bytes);
    }
    return (ssize_t)taken;
}

void *__real_realloc(void *block, size_t size);

/* The poller needs memory the first time that it watches a descriptor. */
void *__wrap_realloc(void *block, size_t size)
{
    return out_of_memory ? NULL : __real_realloc(block, size);
}

static void on_written(struct loop *self, struct stream_request *request,
                       int status)
{
    const char *error = name_of_error(status);

    (void)self;
    note("%s: %s", (char *)request->context,
         status == 0     ? "done"
         : error != NULL ? error
                         : "no such status");
}

static void on_drain(struct loop *self, struct stream *drained)
{
    (void)self;
    (void)drained;
    note("drain");
}

static void begin(size_t first_room)
{
    OK(loop_init(&loop, simulated()));
    OK(socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
    stream = (struct stream){.on_drain = on_drain};
    OK(stream_open(&loop.streams, &stream, ends[0]));
    a = (struct stream_request){.callback = on_written, .context = "a"};
    b = (struct stream_request){.callback = on_written, .context = "b"};
    c = (struct stream_request){.callback = on_written, .context = "c"};
    room = first_room;
    refusal = 0;
    out_of_memory = false;
}

static void turn(size_t new_room)
{
    room = new_room;
    OK(loop_run_mode(&loop, RUN_NOWAIT));
}

static void end(const char *expected)
{
    expect_output(expected);
    expect_number("the backlog", (int64_t)stream.backlog, 0);
    expect(!loop_is_alive(&loop), "nothing left for the loop to do",
           "a request that has not called back, or a watcher");
    stream_close(&stream);
    OK(loop_run(&loop));
    expect_output("");
    loop_destroy(&loop);
    close(ends[1]);
}

static void at_once(void)
{
    begin(100);
    OK(stream_write(&stream, &a, "hi", 2));
    OK(stream_write(&stream, &b, "", 0));
    note("returned");
    turn(100);
    end("sent hi | returned | a: done | b: done");
}

static void example(void)
{
    begin(3);
    a.context = "hello";
    b.context = "world";
    OK(stream_write(&stream, &a, "hello", 5));
    OK(stream_write(&stream, &b, "world", 5));
    for (int i = 0; i < 3; i++) {
        turn(3);
    }
    expect_example();
    end("");
}

static void backlog(void)
{
    begin(0);
    OK(stream_write(&stream, &a, "abcde", 5));
    turn(0);
    expect_number("the backlog", (int64_t)stream.backlog, 5);
    turn(4);
    expect_number("the backlog", (int64_t)stream.backlog, 1);
    turn(4);
    end("sent abcd | sent e | a: done");
}

static void failure(void)
{
    begin(1);
    OK(stream_write(&stream, &a, "aa", 2));
    OK(stream_write(&stream, &b, "b", 1));
    refusal = -EPIPE;
    turn(100);
    expect_output("sent a | a: -EPIPE | b: -EPIPE");
    OK(stream_write(&stream, &c, "c", 1));
    turn(100);
    end("c: -EPIPE");
}

static void unwatchable(void)
{
    begin(0);
    out_of_memory = true;
    OK(stream_write(&stream, &a, "a", 1));
    turn(100);
    end("a: -ENOMEM");
}

static void write_again(struct loop *self, struct stream_request *request,
                        int status)
{
    on_written(self, request, status);
    request->callback = on_written;
    OK(stream_write(&stream, request, "", 0));
}

static void say_idle(struct loop *self, struct hook *hook)
{
    note("idle");
    hook_stop(&self->idle, hook);
}

static void rounds(void)
{
    struct hook idle = {.callback = say_idle};

    begin(100);
    a.callback = write_again;
    OK(hook_start(&loop.idle, &idle));
    OK(stream_write(&stream, &a, "", 0));
    OK(stream_write(&stream, &b, "", 0));
    turn(100);
    end("a: done | b: done | idle | a: done");
}

static void free_request(struct loop *self, struct stream_request *request,
                         int status)
{
    on_written(self, request, status);
    free(request);
}

static void freed(void)
{
    struct stream_request *request = malloc(sizeof *request);

    expect(request != NULL, "memory for a request", "none");
    *request =
        (struct stream_request){.callback = free_request, .context = "a"};
    begin(100);
    OK(stream_write(&stream, request, "", 0));
    turn(100);
    end("a: done");
}

static void begin_full(void)
{
    begin(0);
    OK(stream_write(&stream, &a, flood, sizeof flood));
}

static void drains(void)
{
    begin_full();
    turn(sizeof flood - 1000);
    expect_output("");
    turn(1000);
    OK(stream_write(&stream, &b, "", 0));
    turn(1000);
    end("a: done | drain | b: done");
}

static void failure_is_no_drain(void)
{
    begin_full();
    refusal = -EPIPE;
    turn(0);
    end("a: -EPIPE");
}

static void close_stream(struct loop *self, struct stream_request *request,
                         int status)
{
    on_written(self, request, status);
    stream_close(&stream);
}

static void closing_is_no_drain(void)
{
    begin_full();
    a.callback = close_stream;
    turn(sizeof flood);
    end("a: done");
}

static void closed(void)
{
    begin(1);
    OK(stream_write(&stream, &a, "a", 1));
    OK(stream_write(&stream, &b, "b", 1));
    OK(stream_write(&stream, &c, "c", 1));
    stream_close(&stream);
    turn(100);
    end("sent a | a: done | b: -ECANCELED | c: -ECANCELED");
}

static const char no_drain[] =
    "a stream that has failed or closed never drains";

static void write_more(struct loop *self, struct stream_request *request,
                       int status)
{
    on_written(self, request, status);
    OK(stream_write(&stream, &b, "b", 1));
}

static void refilled_by_a_write(void)
{
    begin_full();
    a.callback = write_more;
    turn(sizeof flood);
    expect_output("a: done");
    turn(1);
    end("sent b | b: done | drain");
}

static void flood_again(struct loop *self, struct stream *drained)
{
    on_drain(self, drained);
    drained->on_drain = on_drain;
    OK(stream_write(drained, &b, flood, sizeof flood));
}

static void refilled_by_the_drain(void)
{
    begin_full();
    stream.on_drain = flood_again;
    turn(sizeof flood);
    turn(sizeof flood);
    end("a: done | drain | b: done | drain");
}

static int attempt_with_room(struct stream_request *request)
{
    if (room == 0) {
        return -EAGAIN;
    }
    note("%s's own attempt", (char *)request->context);
    return 0;
}

static void another_kind(void)
{
    begin(0);
    OK(stream_submit(&stream, &a, attempt_with_room, "", 0));
    OK(stream_write(&stream, &b, "b", 1));
    turn(1);
    end("a's own attempt | sent b | a: done | b: done");
}

const struct scenario scenarios[] = {
    {at_once, "a write is sent at once, and calls back later",
     "write hi, and then nothing at all, to a socket with room"},
    {example, "a write that does not fit goes on when there is room, in order",
     "write hello and world; the kernel takes three bytes a turn"},
    {backlog, "the backlog is what the kernel has yet to take",
     "write five bytes; the kernel takes none, then four, then the rest"},
    {failure, "after a failed write, every other fails too, untried",
     "a fails halfway, with b behind it; then write c"},
    {another_kind, "each request is tried with its own `attempt`",
     "stream_submit() queues a, whose attempt waits for room; then write b"},
    {unwatchable, "a write fails if poll cannot watch for it",
     "the socket is full, and stream_watch() is out of memory"},
    {closed, "closing cancels the writes that are still waiting",
     "a is sent, and b and c must wait; then the stream is closed"},
    {rounds, "what finishes during a report waits for the next",
     "write a and b; a's callback writes a again"},
    {freed, "a callback may free its request", "a's callback frees a"},
    {drains, "a stream that was full drains once, when all is sent",
     "write 64 KiB, which is taken in two parts; then write b"},
    {failure_is_no_drain, no_drain, "write 64 KiB, which fails"},
    {closing_is_no_drain, no_drain,
     "write 64 KiB; its callback closes the stream"},
    {refilled_by_a_write, "a stream does not drain while it has a backlog",
     "write 64 KiB; its callback writes b, for which there is no room yet"},
    {refilled_by_the_drain, "a stream that fills again drains again",
     "write 64 KiB; on_drain writes 64 KiB more"},
    {0}};
