#include "tcp.h"

#include "descriptor.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

/* The socket calls take every kind of address as a `struct sockaddr`. */
union address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
};

static int parse_address(union address *address, const char *host, int port)
{
    if (host == NULL || port < 0 || port > UINT16_MAX) {
        return -EINVAL;
    }
    address->v4 = (struct sockaddr_in){.sin_family = AF_INET,
                                       .sin_port = htons((uint16_t)port)};
    if (inet_pton(AF_INET, host, &address->v4.sin_addr) == 1) {
        return 0;
    }
    address->v6 = (struct sockaddr_in6){.sin6_family = AF_INET6,
                                        .sin6_port = htons((uint16_t)port)};
    return inet_pton(AF_INET6, host, &address->v6.sin6_addr) == 1 ? 0 : -EINVAL;
}

static socklen_t size_of(const union address *address)
{
    return address->any.sa_family == AF_INET ? sizeof address->v4
                                             : sizeof address->v6;
}

/** Fills in `address`, and returns a socket of the right kind or an error. */
static int open_socket(union address *address, const char *host, int port)
{
    int error = parse_address(address, host, port);

    if (error < 0) {
        return error;
    }
    int fd = socket(address->any.sa_family, SOCK_STREAM, 0);

    return fd < 0 ? -errno : fd;
}

/** Returns the port that the socket now listens on, or an error. */
static int bind_and_listen(int fd, union address *address)
{
    socklen_t size = size_of(address);
    int yes = 1; /* A restarted server need not wait for its old port. */

    if (setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) < 0 ||
        bind(fd, &address->any, size) < 0 || listen(fd, SOMAXCONN) < 0 ||
        getsockname(fd, &address->any, &size) < 0) {
        return -errno;
    }
    return ntohs(address->any.sa_family == AF_INET ? address->v4.sin_port
                                                   : address->v6.sin6_port);
}

/** The caller whom we could not accept is still there, so poll would spin. */
static void begin_rest(struct listener *listener)
{
    struct streams *streams = listener->streams;

    if (listener->watcher.handle.unreferenced) {
        handle_unref(streams->core, &listener->rest.handle);
    } else {
        handle_ref(streams->core, &listener->rest.handle);
    }
    if (timer_start(streams->timers, &listener->rest, LISTENER_REST_MS) == 0) {
        watcher_stop(streams->poller, &listener->watcher);
    } else {
        /* With no memory for a timer, better to spin than to go deaf. */
        (void)watcher_start(streams->poller, &listener->watcher, READABLE);
    }
}

static void end_rest(struct loop *loop, struct timer *timer)
{
    struct listener *listener = timer->context;

    (void)loop;
    /* Cannot fail: the poller has had this descriptor before. */
    (void)watcher_start(listener->streams->poller, &listener->watcher,
                        READABLE);
}

static int accept_one(int listening_fd)
{
    int fd = accept(listening_fd, NULL, NULL);

    return fd < 0 ? -errno : fd;
}

static void on_caller(struct loop *loop, struct watcher *watcher, int ready)
{
    struct listener *listener = watcher->context;
    int fd = ready < 0 ? ready : accept_one(watcher->fd);

    if (fd == -EAGAIN || fd == -EINTR || fd == -ECONNABORTED) {
        return; /* A false alarm, or a caller who has given up. */
    }
    if (fd < 0) {
        begin_rest(listener);
    }
    listener->on_connection(loop, listener, fd);
}

static int watch_for_callers(struct streams *streams, struct listener *listener,
                             int fd)
{
    int error = descriptor_prepare(fd);

    if (error < 0) {
        return error;
    }
    listener->streams = streams;
    listener->watcher =
        (struct watcher){.callback = on_caller, .context = listener, .fd = fd};
    listener->rest = (struct timer){.callback = end_rest, .context = listener};
    if (listener->name != NULL) {
        trace_name(streams->core, &listener->watcher, listener->name);
        trace_name(streams->core, &listener->rest, listener->name);
    }
    return watcher_start(streams->poller, &listener->watcher, READABLE);
}

int tcp_listen(struct streams *streams, struct listener *listener,
               const char *host, int port)
{
    union address address;

    if (listener->on_connection == NULL) {
        return -EINVAL;
    }
    int fd = open_socket(&address, host, port);

    if (fd < 0) {
        return fd;
    }
    int bound = bind_and_listen(fd, &address);
    int error = bound < 0 ? bound : watch_for_callers(streams, listener, fd);

    if (error < 0) {
        close(fd);
        return error;
    }
    return bound;
}

void listener_close(struct listener *listener)
{
    if (listener->watcher.handle.active || listener->rest.handle.active) {
        timer_stop(listener->streams->timers, &listener->rest);
        watcher_stop(listener->streams->poller, &listener->watcher);
        close(listener->watcher.fd);
    }
}

/** A connecting socket turns writable whether it succeeded or failed. */
static int connect_outcome(struct stream_request *request)
{
    int fd = request->stream->watcher.fd;
    int error;
    socklen_t size = sizeof error;

    return getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, &size) < 0 ? -errno
                                                                   : -error;
}

static int await_connection(struct stream_request *request)
{
    request->attempt = connect_outcome;
    return -EAGAIN;
}

int tcp_connect(struct streams *streams, struct stream *stream,
                struct stream_request *request, const char *host, int port)
{
    union address address;

    if (request->callback == NULL || link_is_listed(&request->link)) {
        return -EINVAL;
    }
    int fd = open_socket(&address, host, port);
    int error = fd < 0 ? fd : stream_open(streams, stream, fd);

    if (error < 0) {
        return error;
    }
    if (connect(fd, &address.any, size_of(&address)) < 0 &&
        errno != EINPROGRESS && errno != EINTR) {
        stream->failure = -errno; /* So the request fails, by way of pending. */
    }
    return stream_submit(stream, request, await_connection, NULL, 0);
}
