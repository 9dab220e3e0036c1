#include "streams.h"

#include "descriptor.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    READ_SIZE = 65536,
    MOST_READS = 32 /* For one event, so that a fast sender cannot hog poll. */
};

static bool is_closed(const struct stream *stream)
{
    return stream->watcher.handle.closing;
}

/** A socket is nearly always writable, so we ask only while a request waits. */
static int update_watcher(struct stream *stream)
{
    struct poller *poller = stream->streams->poller;
    int wanted = (stream->reading ? READABLE : 0) |
                 (list_is_empty(&stream->waiting) ? 0 : WRITABLE);

    if (wanted == 0 || is_closed(stream)) {
        watcher_stop(poller, &stream->watcher);
        return 0;
    }
    return watcher_start(poller, &stream->watcher, wanted);
}

static void finish(struct stream_request *request, int status)
{
    struct stream *stream = request->stream;

    stream->backlog -= request->length;
    request->status = status;
    link_remove(&request->link);
    list_append(&stream->finished, &request->link);
}

/** Sending anything after a lost write would leave a hole in the stream. */
static void fail_waiting(struct stream *stream, int error)
{
    struct link *link;

    stream->failure = error;
    while ((link = list_first(&stream->waiting)) != NULL) {
        finish(CONTAINER_OF(link, struct stream_request, link), error);
    }
}

/** Works through the requests, in order, for as long as the kernel allows. */
static void advance(struct stream *stream)
{
    struct link *link;
    int status = stream->failure;

    while (status == 0 && (link = list_first(&stream->waiting)) != NULL) {
        struct stream_request *request =
            CONTAINER_OF(link, struct stream_request, link);

        status = request->attempt(request);
        if (status == 0) {
            finish(request, 0);
        }
    }
    if (status == 0 || status == -EAGAIN) {
        status = update_watcher(stream);
    }
    if (status < 0) {
        fail_waiting(stream, status);
        (void)update_watcher(stream); /* Asking for less cannot fail. */
    }
}

/** A request that one of these callbacks makes waits for the next round. */
static void report_finished(struct loop *loop, struct stream *stream)
{
    struct list finished;
    struct link *link;

    list_move(&stream->finished, &finished);
    while ((link = list_shift(&finished)) != NULL) {
        struct stream_request *request =
            CONTAINER_OF(link, struct stream_request, link);

        stream->streams->core->alive--;
        request->callback(loop, request, request->status);
    }
}

static void report_drain(struct loop *loop, struct stream *stream)
{
    if (stream->owes_drain && stream->backlog == 0 && stream->failure == 0 &&
        !is_closed(stream)) {
        stream->owes_drain = false;
        if (stream->on_drain != NULL) {
            stream->on_drain(loop, stream);
        }
    }
}

static void end_reading(struct loop *loop, struct stream *stream, int why)
{
    stream_read_stop(stream);
    stream->on_read(loop, stream, NULL, why);
}

static void read_some(struct loop *loop, struct stream *stream)
{
    char bytes[READ_SIZE];

    for (int reads = 0; reads < MOST_READS && stream->reading; reads++) {
        ssize_t count =
            descriptor_read(stream->watcher.fd, bytes, sizeof bytes);

        if (count > 0) {
            stream->on_read(loop, stream, bytes, count);
        } else if (count != -EAGAIN && count != -EINTR) {
            end_reading(loop, stream, (int)count);
        }
        if (count < READ_SIZE) {
            return; /* Another read would only say that there is no more. */
        }
    }
}

/** The kernel will not watch this descriptor, so nothing can go on. */
static void give_up(struct loop *loop, struct stream *stream, int error)
{
    fail_waiting(stream, error);
    if (stream->reading) {
        end_reading(loop, stream, error);
    }
    report_finished(loop, stream);
}

static void on_ready(struct loop *loop, struct watcher *watcher, int ready)
{
    struct stream *stream = watcher->context;

    if (ready < 0) {
        give_up(loop, stream, ready);
        return;
    }
    if (ready & WRITABLE) {
        advance(stream);
        report_finished(loop, stream);
        report_drain(loop, stream);
    }
    if (ready & READABLE) {
        read_some(loop, stream);
    }
}

static void on_pending(struct loop *loop, struct pending *pending)
{
    report_finished(loop, pending->context);
}

static void on_closed(struct loop *loop, struct closing *closing)
{
    struct stream *stream = closing->context;

    fail_waiting(stream, -ECANCELED);
    report_finished(loop, stream);
    if (stream->on_close != NULL) {
        stream->on_close(loop, stream);
    }
}

int stream_open(struct streams *streams, struct stream *stream, int fd)
{
    int error = descriptor_prepare(fd);

    if (error < 0) {
        close(fd);
        return error;
    }
    stream->streams = streams;
    stream->watcher =
        (struct watcher){.callback = on_ready, .context = stream, .fd = fd};
    stream->pending =
        (struct pending){.callback = on_pending, .context = stream};
    stream->closing =
        (struct closing){.callback = on_closed, .context = stream};
    stream->failure = 0;
    stream->owes_drain = false;
    list_init(&stream->waiting);
    list_init(&stream->finished);
    if (stream->name != NULL) {
        trace_name(streams->core, &stream->watcher, stream->name);
        trace_name(streams->core, &stream->pending, stream->name);
        trace_name(streams->core, &stream->closing, stream->name);
    }
    return 0;
}

int stream_read_start(struct stream *stream)
{
    if (stream->on_read == NULL || is_closed(stream)) {
        return -EINVAL;
    }
    stream->reading = true;

    int error = update_watcher(stream);

    stream->reading = error == 0;
    return error;
}

void stream_read_stop(struct stream *stream)
{
    stream->reading = false;
    (void)update_watcher(stream); /* Asking for less cannot fail. */
}

int stream_submit(struct stream *stream, struct stream_request *request,
                  int (*attempt)(struct stream_request *request),
                  const char *bytes, size_t length)
{
    bool first_in_line = list_is_empty(&stream->waiting);

    if (request->callback == NULL || link_is_listed(&request->link) ||
        is_closed(stream)) {
        return -EINVAL;
    }
    request->stream = stream;
    request->attempt = attempt;
    request->bytes = bytes;
    request->length = length;
    list_append(&stream->waiting, &request->link);
    stream->backlog += length;
    stream->streams->core->alive++;

    if (first_in_line) {
        advance(stream);
    }
    if (list_is_empty(&stream->waiting)) {
        /* It is over already, but the caller is not ready to hear that. */
        pending_add(stream->streams->pending, &stream->pending);
    }
    stream->owes_drain |= stream_is_full(stream);
    return 0;
}

static int attempt_write(struct stream_request *request)
{
    struct stream *stream = request->stream;
    ssize_t count =
        descriptor_write(stream->watcher.fd, request->bytes, request->length);

    if (count < 0) {
        return count == -EINTR ? -EAGAIN : (int)count;
    }
    request->bytes += count;
    request->length -= (size_t)count;
    stream->backlog -= (size_t)count;
    return request->length > 0 ? -EAGAIN : 0;
}

int stream_write(struct stream *stream, struct stream_request *request,
                 const char *bytes, size_t length)
{
    return stream_submit(stream, request, attempt_write, bytes, length);
}

static int attempt_shutdown(struct stream_request *request)
{
    return shutdown(request->stream->watcher.fd, SHUT_WR) < 0 ? -errno : 0;
}

int stream_shutdown(struct stream *stream, struct stream_request *request)
{
    return stream_submit(stream, request, attempt_shutdown, NULL, 0);
}

void stream_close(struct stream *stream)
{
    struct streams *streams = stream->streams;

    if (!is_closed(stream)) {
        stream->reading = false;
        pending_remove(streams->pending, &stream->pending);
        (void)close_watcher(streams->closings, streams->poller,
                            &stream->watcher, &stream->closing);
        close(stream->watcher.fd);
    }
}
