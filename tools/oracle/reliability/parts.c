#include "parts.h"

#include "scripting.h"
#include "wiring.h"

#include <stdlib.h>

struct body {
    struct timer timer;
    struct hook hook;
    struct watcher watcher;
    struct pending pending;
    struct wakeup wakeup;
    struct stream stream;
    struct stream_request request;
    struct listener listener;
    struct job job;
    struct closing closing;
    struct timeout timeout;
    int64_t immediate;
    int peer; /* The test's own end of a stream, or -1. */
};

static void free_body(struct part *part)
{
    CHECK(part->body != NULL);
    if (part->body->peer >= 0) {
        close(part->body->peer);
    }
    free(part->body);
    part->body = NULL;
}

/** For what has no close callback: free it now, or after its last callback. */
static void let_go(struct part *part)
{
    if (part->kind->quiet != NULL) {
        part->kind->quiet(part);
    }
    if (!part->owed) {
        free_body(part);
    }
}

/** Every callback ends up here. */
static void hear(struct part *part)
{
    bool was_closed = part->closed;

    CHECK(part->owed);
    part->owed = false;
    if (part->heard != NULL) {
        part->heard();
    }
    if (was_closed && part->kind->close == let_go) {
        free_body(part);
    } else if (!part->closed && !part->owed && part->kind->quiet != NULL) {
        part->kind->quiet(part);
    }
}

/* Defines a callback that needs nothing but its handle's context. */
#define CALLBACK(name, type, action)                                           \
    static void name(struct loop *loop, struct type *handle)                   \
    {                                                                          \
        (void)loop;                                                            \
        action(handle->context);                                               \
    }

CALLBACK(on_timer, timer, hear)
CALLBACK(on_hook, hook, hear)
CALLBACK(on_pending, pending, hear)
CALLBACK(on_wakeup, wakeup, hear)
CALLBACK(on_drain, stream, hear)
CALLBACK(on_closing, closing, hear)
CALLBACK(on_handle_closed, closing, free_body)
CALLBACK(on_stream_closed, stream, free_body)

static struct loop *loop_of(const struct part *part)
{
    return &part->runtime->loop;
}

/** For any handle that the kind's `quiet` stops. */
static void close_after_quiet(struct part *part, struct handle *handle)
{
    part->kind->quiet(part);
    SUCCEEDS(
        close_handle(&loop_of(part)->closings, handle, &part->body->closing));
}

static void arm_timer(struct part *part)
{
    SUCCEEDS(timer_start(&loop_of(part)->timers, &part->body->timer, 1));
}

static void quiet_timer(struct part *part)
{
    timer_stop(&loop_of(part)->timers, &part->body->timer);
}

static void end_timer(struct part *part)
{
    close_after_quiet(part, &part->body->timer.handle);
}

static struct hooks *phase_of(const struct part *part)
{
    struct loop *loop = loop_of(part);
    char initial = part->kind->name[0];

    return initial == 'i'   ? &loop->idle
           : initial == 'p' ? &loop->prepare
                            : &loop->check;
}

static void arm_hook(struct part *part)
{
    SUCCEEDS(hook_start(phase_of(part), &part->body->hook));
}

static void quiet_hook(struct part *part)
{
    hook_stop(phase_of(part), &part->body->hook);
}

static void end_hook(struct part *part)
{
    close_after_quiet(part, &part->body->hook.handle);
}

static void on_writable(struct loop *loop, struct watcher *watcher, int ready)
{
    (void)loop;
    CHECK_EQUAL(ready, WRITABLE);
    hear(watcher->context);
}

static void arm_watcher(struct part *part)
{
    struct body *body = part->body;

    if (body->peer < 0) {
        body->watcher.fd = body->peer = socket(AF_UNIX, SOCK_DGRAM, 0);
    }
    SUCCEEDS(watcher_start(&loop_of(part)->poller, &body->watcher, WRITABLE));
}

static void quiet_watcher(struct part *part)
{
    watcher_stop(&loop_of(part)->poller, &part->body->watcher);
}

static void end_watcher(struct part *part)
{
    close_after_quiet(part, &part->body->watcher.handle);
}

static void arm_pending(struct part *part)
{
    pending_add(&loop_of(part)->pending, &part->body->pending);
}

static void quiet_pending(struct part *part)
{
    pending_remove(&loop_of(part)->pending, &part->body->pending);
}

static void arm_wakeup(struct part *part)
{
    SUCCEEDS(wakeup_start(&loop_of(part)->wakeups, &part->body->wakeup));
    wakeup_send(&loop_of(part)->wakeups, &part->body->wakeup);
}

static void quiet_wakeup(struct part *part)
{
    wakeup_stop(&loop_of(part)->wakeups, &part->body->wakeup);
}

static struct stream *stream_of(struct part *part)
{
    if (part->body->peer < 0) {
        part->body->peer = open_with_peer(loop_of(part), &part->body->stream);
    }
    return &part->body->stream;
}

static void end_stream(struct part *part)
{
    stream_close(&part->body->stream);
}

static void on_read(struct loop *loop, struct stream *stream, const char *bytes,
                    ssize_t count)
{
    (void)loop;
    CHECK(count > 0 && bytes[0] == 'x');
    hear(stream->context);
}

static void arm_reader(struct part *part)
{
    SUCCEEDS(stream_read_start(stream_of(part)));
    CHECK_EQUAL(write(part->body->peer, "x", 1), 1);
}

static void quiet_reader(struct part *part)
{
    stream_read_stop(&part->body->stream);
}

static void on_request(struct loop *loop, struct stream_request *request,
                       int status)
{
    struct part *part = request->context;

    (void)loop;
    CHECK(status == 0 || (part->closed && status == -ECANCELED));
    if (part->kind->is_request) {
        hear(part);
    }
}

static void arm_write(struct part *part)
{
    SUCCEEDS(stream_write(stream_of(part), &part->body->request, "x", 1));
}

/** Clogs the socket, so that a write has to wait, and then unclogs it. */
static void arm_drain(struct part *part)
{
    static char bytes[STREAM_HIGH_WATER];
    struct stream *stream = stream_of(part);

    while (write(stream->watcher.fd, bytes, sizeof bytes) > 0) {
    }
    SUCCEEDS(stream_write(stream, &part->body->request, bytes, sizeof bytes));
    while (read(part->body->peer, bytes, sizeof bytes) > 0) {
    }
}

/** A stream connects only once, so the second request is a shutdown. */
static void arm_connect(struct part *part)
{
    struct body *body = part->body;
    int port;

    if (body->peer >= 0) {
        SUCCEEDS(stream_shutdown(&body->stream, &body->request));
        return;
    }
    body->peer = bind_loopback(&port);
    SUCCEEDS(listen(body->peer, 1));
    SUCCEEDS(tcp_connect(&loop_of(part)->streams, &body->stream, &body->request,
                         "127.0.0.1", port));
}

static void on_connection(struct loop *loop, struct listener *listener, int fd)
{
    (void)loop;
    SUCCEEDS(close(fd));
    hear(listener->context);
}

static void arm_listener(struct part *part)
{
    close(dial(tcp_listen(&loop_of(part)->streams, &part->body->listener,
                          "127.0.0.1", 0)));
}

static void quiet_listener(struct part *part)
{
    listener_close(&part->body->listener);
}

static void do_nothing(struct job *job)
{
    (void)job;
}

static void on_job_done(struct loop *loop, struct job *job, int status)
{
    (void)loop;
    SUCCEEDS(status);
    hear(job->context);
}

static void arm_job(struct part *part)
{
    SUCCEEDS(pool_submit(&loop_of(part)->pool, &part->body->job));
}

static void arm_closing(struct part *part)
{
    struct handle handle = {0};

    part->body->closing.callback = on_closing;
    SUCCEEDS(
        close_handle(&loop_of(part)->closings, &handle, &part->body->closing));
}

static void on_task(struct runtime *runtime, void *part)
{
    (void)runtime;
    hear(part);
}

static void arm_timeout(struct part *part)
{
    OK(timeout_start(&part->runtime->timeouts, &part->body->timeout,
                     (struct task){on_task, part, NULL}, 1));
}

static void quiet_timeout(struct part *part)
{
    timeout_clear(&part->runtime->timeouts, &part->body->timeout);
}

static void arm_immediate(struct part *part)
{
    OK(part->body->immediate =
           set_immediate(part->runtime, (struct task){on_task, part, NULL}));
}

static void quiet_immediate(struct part *part)
{
    immediate_clear(&part->runtime->immediates, part->body->immediate);
}

static void queue_for_drain(struct runtime *runtime, void *context)
{
    const struct part *part = context;
    struct task task = {on_task, context, NULL};

    OK(part->kind->name[0] == 't' ? next_tick(runtime, task)
                                  : queue_microtask(runtime, task));
}

/** By way of an immediate, because only the runtime's callbacks drain. */
static void arm_drained(struct part *part)
{
    OK(set_immediate(part->runtime,
                     (struct task){queue_for_drain, part, NULL}));
}

const struct kind kinds[] = {
    {"timer", arm_timer, quiet_timer, end_timer, false},
    {"idle hook", arm_hook, quiet_hook, end_hook, false},
    {"prepare hook", arm_hook, quiet_hook, end_hook, false},
    {"check hook", arm_hook, quiet_hook, end_hook, false},
    {"watcher", arm_watcher, quiet_watcher, end_watcher, false},
    {"pending entry", arm_pending, quiet_pending, let_go, false},
    {"wake-up", arm_wakeup, quiet_wakeup, let_go, false},
    {"reader", arm_reader, quiet_reader, end_stream, false},
    {"full stream", arm_drain, NULL, end_stream, false},
    {"write", arm_write, NULL, end_stream, true},
    {"connect", arm_connect, NULL, end_stream, true},
    {"listener", arm_listener, quiet_listener, let_go, false},
    {"job", arm_job, NULL, let_go, true},
    {"closing", arm_closing, NULL, let_go, true},
    {"timeout", arm_timeout, quiet_timeout, let_go, false},
    {"immediate", arm_immediate, quiet_immediate, let_go, false},
    {"tick", arm_drained, NULL, let_go, true},
    {"microtask", arm_drained, NULL, let_go, true},
    {0},
};

static struct body *new_body(struct part *part)
{
    struct body *body = malloc(sizeof *body);

    CHECK(body != NULL);
    *body = (struct body){
        .timer = {.callback = on_timer, .context = part},
        .hook = {.callback = on_hook, .context = part},
        .watcher = {.callback = on_writable, .context = part},
        .pending = {.callback = on_pending, .context = part},
        .wakeup = {.callback = on_wakeup, .context = part},
        .stream = {.on_read = on_read,
                   .on_drain = on_drain,
                   .on_close = on_stream_closed,
                   .context = part},
        .request = {.callback = on_request, .context = part},
        .listener = {.on_connection = on_connection, .context = part},
        .job = {.work = do_nothing, .done = on_job_done, .context = part},
        .closing = {.callback = on_handle_closed, .context = part},
        .peer = -1,
    };
    return body;
}

void part_restart(struct part *part)
{
    if (part->body == NULL) {
        part->body = new_body(part);
    } else if (part->kind->quiet != NULL) {
        part->kind->quiet(part);
    } else if (part->owed) {
        return;
    }
    part->owed = true;
    part->kind->arm(part);
}

void part_close(struct part *part)
{
    if (!part->closed) {
        part->closed = true;
        part->owed = part->owed && part->kind->is_request;
        part->kind->close(part);
    }
}
