/*
 * A stream is a watcher with a memory. Poll says that its descriptor is ready,
 * or the pending queue that it has results to report, and this file passes the
 * news on: to stream_read.c first, and then to stream_write.c. The stream
 * outlives its descriptor until the close phase, so any callback may close it.
 *
 * A request is one operation with one callback, and it keeps the loop alive
 * until then. Besides its writes a stream may have two: a connect, which they
 * all wait behind, and a shutdown, which waits behind them all.
 */
#include "stream_parts.h"

#include <sys/socket.h>

enum {
    STALLED_REST_MS = 20
};

int streams_rest(struct streams *streams, struct timer *rest,
                 const struct watcher *watcher, uint64_t ms)
{
    if (watcher->handle.unreferenced) {
        handle_unref(streams->core, &rest->handle);
    } else {
        handle_ref(streams->core, &rest->handle);
    }
    return timer_start(streams->timers, rest, ms);
}

/**
 * What poll cannot watch, we can only try. A file always has an answer. A
 * terminal, which macOS will not watch, may have none for hours.
 */
static void try_again_later(struct stream *stream)
{
    if (!stream->stalled ||
        streams_rest(stream->streams, &stream->rest, &stream->watcher,
                     STALLED_REST_MS) < 0) {
        stream_report_soon(stream);
    }
}

static void end_rest(struct loop *loop, struct timer *rest)
{
    (void)loop;
    stream_report_soon(rest->context);
}

int stream_watch(struct stream *stream)
{
    struct poller *poller = stream->streams->poller;
    bool sending = stream->connect != NULL || !list_is_empty(&stream->waiting);
    int wanted = (stream->reading ? READABLE : 0) | (sending ? WRITABLE : 0);

    if (wanted == 0 || stream_is_closed(stream)) {
        watcher_stop(poller, &stream->watcher);
        timer_stop(stream->streams->timers, &stream->rest);
        return 0;
    }
    if (wanted == stream->watcher.wanted) {
        return 0;
    }
    if (stream->always_ready) {
        try_again_later(stream);
        return 0;
    }
    return watcher_start(poller, &stream->watcher, wanted);
}

void stream_report_soon(struct stream *stream)
{
    if (!stream_is_closed(stream)) {
        pending_add(stream->streams->pending, &stream->pending);
    }
}

bool stream_wants_bytes(const struct stream *stream)
{
    return stream->reading && !stream->streams->core->observer.muted;
}

void stream_call_on_read(struct stream *stream, const char *bytes,
                         ssize_t count)
{
    struct core *core = stream->streams->core;

    RUN_CALLBACK(core, stream->on_read(core->loop, stream, bytes, count));
}

void stream_call_on_drain(struct stream *stream)
{
    struct core *core = stream->streams->core;

    if (stream->on_drain != NULL) {
        RUN_CALLBACK(core, stream->on_drain(core->loop, stream));
    }
}

static void serve(struct stream *stream, int ready)
{
    if (stream->connect != NULL) {
        stream_end_connect(stream, stream->connect->attempt(stream->connect));
        return;
    }
    if (ready & READABLE) {
        stream_read_some(stream);
    }
    if ((ready & WRITABLE) && !stream_is_closed(stream)) {
        stream_advance_writes(stream);
        stream_report_writes(stream);
        stream_end_shutdown(stream);
    }
}

/** The kernel will not watch this descriptor, so nothing can go on. */
static void give_up(struct stream *stream, int error)
{
    stream_end_connect(stream, error);
    stream_fail_writes(stream, error);
    if (stream->reading) {
        stream_read_stop(stream);
        stream_call_on_read(stream, NULL, error);
    }
}

static void on_ready(struct loop *loop, struct watcher *watcher, int ready)
{
    struct stream *stream = watcher->context;

    (void)loop;
    if (ready == -EPERM) {
        stream->always_ready = true; /* A file, say: poll is no help. */
        stream_report_soon(stream);
    } else if (ready < 0) {
        give_up(stream, ready);
    } else {
        serve(stream, ready);
    }
}

static void on_pending(struct loop *loop, struct pending *pending)
{
    struct stream *stream = pending->context;

    (void)loop;
    if (stream->always_ready) {
        serve(stream, READABLE | WRITABLE);
        (void)stream_watch(stream); /* Comes back, if there is more to read. */
    } else {
        serve(stream, WRITABLE);
    }
}

static void on_closed(struct loop *loop, struct closing *closing)
{
    struct stream *stream = closing->context;

    stream_end_connect(stream, -ECANCELED);
    stream_fail_writes(stream, -ECANCELED);
    stream_report_writes(stream);
    stream_end_shutdown(stream);
    if (stream->on_close != NULL) {
        RUN_CALLBACK(stream->streams->core, stream->on_close(loop, stream));
    }
}

int stream_open(struct streams *streams, struct stream *stream, int fd)
{
    *stream = (struct stream){
        .on_read = stream->on_read,
        .on_drain = stream->on_drain,
        .on_close = stream->on_close,
        .context = stream->context,
        .name = stream->name,
        .streams = streams,
        .watcher = {.callback = on_ready, .context = stream, .fd = fd},
        .pending = {.callback = on_pending, .context = stream},
        .rest = {.callback = end_rest, .context = stream},
        .closing = {.callback = on_closed, .context = stream},
    };
    list_init(&stream->waiting);
    list_init(&stream->finished);

    int error = stream_adopt_descriptor(stream);

    if (error < 0) {
        stream_release_descriptor(stream);
    } else if (stream->name != NULL) {
        trace_name_part(streams->core, stream, &stream->watcher, stream->name);
        trace_name_part(streams->core, stream, &stream->pending, stream->name);
        trace_name_part(streams->core, stream, &stream->closing, stream->name);
    }
    return error;
}

void stream_close(struct stream *stream)
{
    struct streams *streams = stream->streams;

    if (!stream_is_closed(stream)) {
        stream->reading = false;
        timer_stop(streams->timers, &stream->rest);
        pending_remove(streams->pending, &stream->pending);
        (void)close_watcher(streams->closings, streams->poller,
                            &stream->watcher, &stream->closing);
        stream_release_descriptor(stream);
    }
}

int stream_begin_request(struct stream *stream, struct stream_request *request,
                         int (*attempt)(struct stream_request *request))
{
    if (request->callback == NULL || request->attempt != NULL ||
        stream_is_closed(stream)) {
        return -EINVAL;
    }
    if (stream->ended) {
        return -EPIPE;
    }
    request->stream = stream;
    request->attempt = attempt;
    stream->streams->core->alive++;
    return 0;
}

void stream_end_request(struct stream_request *request, int status)
{
    struct core *core = request->stream->streams->core;

    request->attempt = NULL; /* The callback may use it again, or free it. */
    core->alive--;
    RUN_CALLBACK(core, request->callback(core->loop, request, status));
}

void stream_end_connect(struct stream *stream, int status)
{
    struct stream_request *request = stream->connect;

    if (request == NULL) {
        return;
    }
    stream->connect = NULL;
    if (status < 0) {
        stream_fail_writes(stream, -ECANCELED); /* They were never tried. */
        stream->failure = stream->cut = status;
    }
    (void)stream_watch(stream);
    if (stream->shutdown != NULL) {
        stream_report_soon(stream);
    }
    stream_end_request(request, status);
    if (status < 0 && !stream_is_closed(stream)) {
        stream_report_writes(stream);
    }
}

static int attempt_shutdown(struct stream_request *request)
{
    struct stream *stream = request->stream;

    if (stream_is_closed(stream)) {
        return -ECANCELED;
    }
    if (stream->failure < 0) {
        return stream->failure; /* The peer must not think that it has all. */
    }
    return shutdown(stream->watcher.fd, SHUT_WR) < 0 ? -errno : 0;
}

int stream_shutdown(struct stream *stream, struct stream_request *request)
{
    int error = stream_begin_request(stream, request, attempt_shutdown);

    if (error < 0) {
        return error == -EPIPE ? -ENOTCONN : error;
    }
    stream->ended = true;
    stream->shutdown = request;
    if (stream->connect == NULL && list_is_empty(&stream->waiting)) {
        stream_report_soon(stream);
    }
    return 0;
}

void stream_end_shutdown(struct stream *stream)
{
    struct stream_request *request = stream->shutdown;

    if (request != NULL && list_is_empty(&stream->waiting) &&
        list_is_empty(&stream->finished)) {
        stream->shutdown = NULL;
        stream_end_request(request, request->attempt(request));
    }
}
