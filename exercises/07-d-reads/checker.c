#include "checker.h"
#include "error_names.h"
#include "loop.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    FULL = 65536
};

static struct loop loop;
static struct stream stream;
static int ends[2];

/* The checker plays the kernel. The real socket is always readable. */
static const char *text;
static ssize_t answer; /* What a read gives when there is no text. */
static int reads;
static bool out_of_memory;

ssize_t __wrap_recv(int fd, void *bytes, size_t length, int flags)
{
    ssize_t count = text != NULL ? (ssize_t)strlen(text) : answer;

    (void)fd;
    (void)flags;
    expect_number("the size of a read", (int64_t)length, FULL);
    expect(++reads < 1000, "reading to stop", "1000 reads");
    memset(bytes, 0, length);
    if (text != NULL) {
        memcpy(bytes, text, (size_t)count);
    }
    text = NULL;
    errno = (int)-count;
    return count < 0 ? -1 : count;
}

void *__real_realloc(void *block, size_t size);

/* The poller needs memory the first time that it watches a descriptor. */
void *__wrap_realloc(void *block, size_t size)
{
    return out_of_memory ? NULL : __real_realloc(block, size);
}

static void print_read(struct loop *self, struct stream *reader,
                       const char *bytes, ssize_t count)
{
    const char *error = name_of_error((int)count);

    (void)self;
    if (count > 0) {
        note("%.*s", (int)count, count == FULL ? "full" : bytes);
        return;
    }
    expect(bytes == NULL, "NULL for the bytes", "a pointer");
    expect(!reader->reading, "reading to stop before the callback",
           "a stream that is still reading");
    note("%s", error != NULL ? error : "end");
}

static void open_stream(void)
{
    OK(loop_init(&loop, simulated()));
    OK(socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
    OK(write(ends[1], "x", 1));
    stream = (struct stream){.on_read = print_read};
    OK(stream_open(&loop.streams, &stream, ends[0]));
}

static void begin(ssize_t first_answer)
{
    open_stream();
    answer = first_answer;
    OK(stream_read_start(&stream));
}

/** Makes one turn, in which `arrival` is there to read. Counts the reads. */
static int turn(const char *arrival)
{
    text = arrival;
    reads = 0;
    OK(loop_run_mode(&loop, RUN_NOWAIT));
    return reads;
}

static void expect_unwatched(void)
{
    expect(!loop_is_alive(&loop), "poll to leave the stream alone",
           "a stream that is still watched");
}

static void end(const char *expected)
{
    expect_output(expected);
    stream_close(&stream);
    OK(loop_run(&loop));
    loop_destroy(&loop);
    close(ends[1]);
}

static void one_read(void)
{
    begin(-EAGAIN);
    turn("hello");
    end("hello");
}

static void example(void)
{
    begin(-EAGAIN);
    turn("hello");
    turn("world");
    answer = 0;
    turn(NULL);
    expect_example();
    expect_unwatched();
    end("");
}

static void false_alarm(void)
{
    begin(-EAGAIN);
    turn(NULL);
    turn("!");
    end("!");
}

static void error(void)
{
    begin(-ECONNRESET);
    turn(NULL);
    expect_unwatched();
    end("-ECONNRESET");
}

static void paused(void)
{
    begin(-EAGAIN);
    stream_read_stop(&stream);
    expect_unwatched();
    OK(stream_read_start(&stream));
    turn("later");
    end("later");
}

static void ignore(struct loop *self, struct stream *reader, const char *bytes,
                   ssize_t count)
{
    (void)self;
    (void)reader;
    (void)bytes;
    (void)count;
}

static void limits(void)
{
    begin(FULL - 1);
    stream.on_read = ignore;
    expect_number("reads, when each is short", turn(NULL), 1);
    answer = FULL;
    expect_number("reads, when each is full", turn(NULL), 32);
    end("");
}

static void read_and_pause(struct loop *self, struct stream *reader,
                           const char *bytes, ssize_t count)
{
    print_read(self, reader, bytes, count);
    stream_read_stop(reader);
}

static void paused_by_callback(void)
{
    begin(FULL);
    stream.on_read = read_and_pause;
    expect_number("reads", turn(NULL), 1);
    end("full");
}

static void read_and_exit(struct loop *self, struct stream *reader,
                          const char *bytes, ssize_t count)
{
    print_read(self, reader, bytes, count);
    self->core.observer.muted = true;
}

static void ended_by_callback(void)
{
    begin(FULL);
    stream.on_read = read_and_exit;
    expect_number("reads", turn(NULL), 1);
    loop.core.observer.muted = false;
    end("full");
}

static void refusals(void)
{
    open_stream();
    out_of_memory = true;
    expect_number("the result", stream_read_start(&stream), -ENOMEM);
    expect(!stream.reading, "the flag to be clear", "a flag that is set");
    out_of_memory = false;
    stream.on_read = NULL;
    expect_number("the result", stream_read_start(&stream), -EINVAL);
    stream.on_read = print_read;
    stream_close(&stream);
    expect_number("the result", stream_read_start(&stream), -EINVAL);
    end("");
}

static void read_then_be_reset(struct loop *self, struct stream *reader,
                               const char *bytes, ssize_t count)
{
    print_read(self, reader, bytes, count);
    answer = -ECONNRESET;
}

static void error_after_a_full_read(void)
{
    begin(FULL);
    stream.on_read = read_then_be_reset;
    turn(NULL);
    expect_unwatched();
    end("full -ECONNRESET");
}

const struct scenario scenarios[] = {
    {one_read, "bytes that arrive are passed on", "the peer sends hello"},
    {example, "the end is passed on once, and stops the reading",
     "the peer sends hello, then world, and ends"},
    {false_alarm, "-EAGAIN is a false alarm",
     "poll says readable, but there is nothing; then ! arrives"},
    {error, "an error is passed on once, and stops the reading",
     "the peer resets the connection"},
    {paused, "a paused stream is not watched, and can be resumed",
     "stop reading, and start again"},
    {limits, "only a full read is followed by another, and 32 are the most",
     "a sender gives 65,535 bytes to each read, and then 65,536"},
    {paused_by_callback,
     "nothing is read once a callback has paused the stream",
     "there is always more to read, but on_read stops reading"},
    {ended_by_callback, "nothing is read once stream_wants_bytes() says no",
     "on_read ends the program, which leaves `reading` set and more to read"},
    {refusals, "a start that cannot work returns an error",
     "start with no memory, with no on_read, and after closing"},
    {error_after_a_full_read, "an error is passed on, whichever read meets it",
     "the first read is full, and the second finds the connection reset"},
    {0}};
