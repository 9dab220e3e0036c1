/*
 * A socket is a stream and an emitter in one shared object, which holds a
 * reference to itself for as long as the loop points into it.
 *
 * It has two directions. The one leads through "data" to "end", the other
 * through "drain" to "finish". Whichever gets there second calls net_destroy(),
 * and so does every failure. A paused socket holds one chunk and then stops
 * reading, so a program that pauses only for a moment costs the kernel nothing.
 *
 * News from a callback of the loop goes through the callback scope, so that a
 * drain follows and a throw is caught. News from a call that the program made
 * waits for a tick, since the caller may not have added its listeners yet.
 */
#include "net_parts.h"

#include "queue_names.h"
#include "stream_parts.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct emission {
    struct emitter *emitter;
    struct emitter_event event;
};

static void run_emission(struct runtime *runtime, void *context)
{
    const struct emission *emission = context;

    (void)runtime;
    emitter_emit(emission->emitter, emission->event);
}

void net_emit_in_scope(struct emitter *emitter, struct emitter_event event)
{
    struct emission emission = {emitter, event};

    scope_call(emitter->process->scope, QUEUE_SOCKETS,
               (struct task){run_emission, &emission, event.name});
}

void net_next_tick(struct runtime *runtime, struct object *object,
                   void (*run)(struct runtime *runtime, void *object),
                   const char *name)
{
    int error = next_tick(runtime, (struct task){run, object, name});

    object_keep(object);
    if (error < 0) {
        /* A lost event would leave the program waiting for ever. */
        runtime->process.failure = error;
        process_halt(&runtime->process);
    }
}

int net_chunk_set(struct net_chunk *chunk, const char *bytes, size_t length)
{
    char *copy = realloc(chunk->bytes, length + 1);

    if (copy == NULL) {
        return -ENOMEM;
    }
    memcpy(copy, bytes, length);
    copy[length] = '\0';
    *chunk = (struct net_chunk){copy, length};
    return 0;
}

static struct emitter_event data_event(const char *bytes, size_t length)
{
    return (struct emitter_event){
        .name = "data", .bytes = bytes, .length = length};
}

/** Returns false if the socket was destroyed first, or a listener threw. */
static bool emit(struct net_socket *socket, const char *name)
{
    return !socket->destroyed &&
           emitter_emit(&socket->events, (struct emitter_event){.name = name});
}

static void end_in_reply(struct runtime *runtime, void *socket)
{
    (void)runtime;
    net_end(socket);
    net_release(socket);
}

static void emit_end(struct runtime *runtime, void *context)
{
    struct net_socket *socket = context;

    socket->read_ended = !socket->destroyed;
    if (emit(socket, "end")) {
        if (socket->write_finished) {
            net_destroy(socket, 0);
        } else if (!socket->allow_half_open && !socket->stream.ended) {
            net_next_tick(runtime, &socket->object, end_in_reply, "end()");
        }
    }
    net_release(socket);
}

static void on_read(struct loop *loop, struct stream *stream, const char *bytes,
                    ssize_t count)
{
    struct net_socket *socket = stream->context;

    (void)loop;
    if (count < 0) {
        net_destroy(socket, (int)count);
    } else if (count == 0) {
        net_next_tick(socket->runtime, &socket->object, emit_end, "end");
    } else if (socket->flowing) {
        net_emit_in_scope(&socket->events, data_event(bytes, (size_t)count));
    } else if (net_chunk_set(&socket->held, bytes, (size_t)count) == 0) {
        stream_read_stop(stream);
    } else {
        net_destroy(socket, -ENOMEM);
    }
}

static void emit_held(struct runtime *runtime, void *context)
{
    struct net_socket *socket = context;
    struct net_chunk held = socket->held;

    (void)runtime;
    if (held.length > 0 && socket->flowing && !socket->destroyed) {
        socket->held = (struct net_chunk){0};
        /* Cannot fail: the poller has had this descriptor before. */
        (void)stream_read_start(&socket->stream);
        emitter_emit(&socket->events, data_event(held.bytes, held.length));
        free(held.bytes);
    }
    net_release(socket);
}

void net_pause(struct net_socket *socket)
{
    socket->flowing = false;
}

void net_resume(struct net_socket *socket)
{
    socket->flowing = true;
    if (socket->held.length > 0) {
        net_next_tick(socket->runtime, &socket->object, emit_held, "data");
    }
}

int net_on(struct net_socket *socket, const char *name,
           struct emitter_listener listener)
{
    int error = emitter_on(&socket->events, name, listener);

    if (error == 0 && strcmp(name, "data") == 0) {
        net_resume(socket);
    }
    return error;
}

/** A write that the kernel would not take at once. */
struct net_copy {
    struct stream_request request; /**< Its context is the copy. */
    struct link link;              /**< Its place among the socket's copies. */
    char bytes[];                  /**< What is left to send. */
};

static void on_copy_written(struct loop *loop, struct stream_request *request,
                            int status)
{
    struct net_socket *socket = request->stream->context;
    struct net_copy *copy = request->context;

    (void)loop;
    link_remove(&copy->link);
    free(copy);
    /* A write is cancelled only by a destroy, which then has the last word. */
    if (status < 0) {
        net_destroy(socket, status);
    }
}

static int write_copy(struct net_socket *socket, const char *bytes,
                      size_t length)
{
    struct net_copy *copy = calloc(1, sizeof *copy + length);

    if (copy == NULL) {
        return -ENOMEM;
    }
    copy->request.callback = on_copy_written;
    copy->request.context = copy;
    memcpy(copy->bytes, bytes, length);
    list_append(&socket->copies, &copy->link);
    return stream_write(&socket->stream, &copy->request, copy->bytes, length);
}

/** Returns how much the kernel took, without a request; or an error. */
static ssize_t try_write(struct stream *stream, const char *bytes,
                         size_t length)
{
    if (stream->ended) {
        return -EPIPE;
    }
    if (stream->connect != NULL || stream->backlog > 0 || stream->failure < 0) {
        return 0;
    }
    ssize_t count = stream_send(stream, bytes, length);

    return count == -EAGAIN ? 0 : count;
}

bool net_write(struct net_socket *socket, const char *bytes, size_t length)
{
    if (socket->destroyed) {
        return false;
    }
    ssize_t result = try_write(&socket->stream, bytes, length);

    if (result >= 0 && (size_t)result < length) {
        result = write_copy(socket, bytes + result, length - (size_t)result);
    }
    if (result < 0) {
        net_destroy(socket, (int)result);
    }
    return !socket->destroyed && !stream_is_full(&socket->stream);
}

static void on_drain(struct loop *loop, struct stream *stream)
{
    struct net_socket *socket = stream->context;

    (void)loop;
    if (!stream->ended) {
        net_emit_in_scope(&socket->events,
                          (struct emitter_event){.name = "drain"});
    }
}

static void emit_finish(struct runtime *runtime, void *context)
{
    struct net_socket *socket = context;

    (void)runtime;
    socket->write_finished = true;
    if (emit(socket, "finish") && socket->read_ended) {
        net_destroy(socket, 0);
    }
    net_release(socket);
}

/* If it failed, then so has the connection, and the reading will say why. */
static void on_shutdown(struct loop *loop, struct stream_request *request,
                        int status)
{
    struct net_socket *socket = request->stream->context;

    (void)loop;
    (void)status;
    if (!socket->destroyed) {
        net_next_tick(socket->runtime, &socket->object, emit_finish, "finish");
    }
}

void net_end(struct net_socket *socket)
{
    socket->shutdown.callback = on_shutdown;
    /* It is refused only if the socket has been ended or destroyed already. */
    (void)stream_shutdown(&socket->stream, &socket->shutdown);
}

static void finalize(struct object *object)
{
    struct net_socket *socket = (struct net_socket *)object;
    struct link *link;

    if (!socket->destroyed) { /* Then the whole runtime is being destroyed. */
        stream_release_descriptor(&socket->stream);
    }
    while ((link = list_shift(&socket->copies)) != NULL) {
        free(CONTAINER_OF(link, struct net_copy, link));
    }
    free(socket->held.bytes);
    free(socket->chunk.bytes);
    promise_release(socket->reading);
    promise_release(socket->draining);
    emitter_destroy(&socket->events);
}

static void emit_error(struct runtime *runtime, void *context)
{
    struct net_socket *socket = context;

    (void)runtime;
    emitter_emit(&socket->events,
                 (struct emitter_event){.name = "error",
                                        .value = net_error(socket->error)});
    net_release(socket);
}

void net_destroy(struct net_socket *socket, int error)
{
    if (socket->destroyed) {
        return;
    }
    socket->destroyed = true;
    socket->error = error;
    stream_close(&socket->stream);
    if (error < 0) {
        net_next_tick(socket->runtime, &socket->object, emit_error, "error");
    }
    if (socket->server != NULL) {
        net_server_lose_connection(socket->server);
        socket->server = NULL;
    }
}

static void on_close(struct loop *loop, struct stream *stream)
{
    struct net_socket *socket = stream->context;
    struct value why = socket->error < 0 ? net_error(socket->error) : UNDEFINED;

    (void)loop;
    net_emit_in_scope(&socket->events,
                      (struct emitter_event){.name = "close", .value = why});
    net_release(socket);
}

static void on_connect(struct loop *loop, struct stream_request *request,
                       int status)
{
    struct net_socket *socket = request->stream->context;

    (void)loop;
    if (status < 0) {
        net_destroy(socket, status);
    } else {
        net_emit_in_scope(&socket->events,
                          (struct emitter_event){.name = "connect"});
    }
}

/** Returns a socket that counts as destroyed until its stream is open. */
static struct net_socket *new_socket(struct runtime *runtime)
{
    struct net_socket *socket =
        object_new(&runtime->promises.objects, sizeof *socket, finalize);

    if (socket != NULL) {
        socket->destroyed = true;
        socket->runtime = runtime;
        socket->events.process = &runtime->process;
        socket->stream = (struct stream){.on_read = on_read,
                                         .on_drain = on_drain,
                                         .on_close = on_close,
                                         .context = socket,
                                         .name = "socket"};
        socket->connect.callback = on_connect;
        list_init(&socket->copies);
    }
    return socket;
}

/** It reads even while paused, so as to notice a peer that leaves. */
static int start(struct net_socket *socket, struct net_socket **result)
{
    int error = stream_read_start(&socket->stream);

    net_keep(socket)->destroyed = false;
    if (error < 0) {
        net_destroy(socket, 0);
        return error;
    }
    *result = socket;
    return 0;
}

int net_open(struct runtime *runtime, int fd, struct net_socket **socket)
{
    struct net_socket *made = new_socket(runtime);

    if (made == NULL) {
        close(fd);
        return -ENOMEM;
    }
    int error = stream_open(&runtime->loop.streams, &made->stream, fd);

    return error < 0 ? error : start(made, socket);
}

int net_connect(struct runtime *runtime, const char *host, int port,
                struct net_socket **socket)
{
    struct net_socket *made = new_socket(runtime);

    if (made == NULL) {
        return -ENOMEM;
    }
    int error = tcp_connect(&runtime->loop.streams, &made->stream,
                            &made->connect, host, port);

    return error < 0 ? error : start(made, socket);
}
