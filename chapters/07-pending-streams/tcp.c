/*
 * TCP sockets. Both kinds begin alike, with an address and a call of socket().
 * One becomes a stream at once, whose first request is the connect.
 *
 * The other listens, and is readable while a connection waits to be accepted.
 * We take one for each event, so that a rush of newcomers cannot starve those
 * who are already in. When accept() lacks a descriptor or memory, we rest.
 */
#include "tcp.h"

#include "descriptor.h"
#include "stream_parts.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

/** Cannot fail: the poller has had this descriptor before. */
static void watch_again(struct listener *listener)
{
    (void)watcher_start(listener->streams->poller, &listener->watcher,
                        READABLE);
}

/** While a client waits that we cannot accept, poll would only spin. */
static void begin_rest(struct listener *listener)
{
    struct streams *streams = listener->streams;

    if (streams_rest(streams, &listener->rest, &listener->watcher,
                     LISTENER_REST_MS) == 0) {
        watcher_stop(streams->poller, &listener->watcher);
    } else {
        /* With no memory for a timer, better to spin than to go deaf. */
        watch_again(listener);
    }
}

static void end_rest(struct loop *loop, struct timer *timer)
{
    (void)loop;
    watch_again(timer->context);
}

/** A false alarm, or the failure of one connection: the next may be sound. */
static bool is_passing(int error)
{
    switch (-error) {
    case EAGAIN:
    case EINTR:
    case ECONNABORTED:
    case ECONNRESET:
    case EHOSTUNREACH:
    case ENETDOWN:
    case ENETUNREACH:
    case ENOPROTOOPT:
    case EOPNOTSUPP:
    case EPROTO:
    case ETIMEDOUT:
#ifdef EHOSTDOWN
    case EHOSTDOWN:
#endif
#ifdef ENONET
    case ENONET:
#endif
        return true;
    default:
        return false;
    }
}

static void on_acceptable(struct loop *loop, struct watcher *watcher, int ready)
{
    struct listener *listener = watcher->context;
    int fd =
        ready < 0 ? ready : descriptor_own(accept(watcher->fd, NULL, NULL));

    if (is_passing(fd)) {
        return;
    }
    if (fd < 0) {
        begin_rest(listener);
    }
    RUN_CALLBACK(listener->streams->core,
                 listener->on_connection(loop, listener, fd));
}

static int listener_start_accepting(struct streams *streams,
                                    struct listener *listener, int fd)
{
    int error = descriptor_prepare(fd);

    if (error < 0) {
        return error;
    }
    listener->streams = streams;
    listener->watcher = (struct watcher){
        .callback = on_acceptable, .context = listener, .fd = fd};
    listener->rest = (struct timer){.callback = end_rest, .context = listener};
    if (listener->name != NULL) {
        trace_name_part(streams->core, listener, &listener->watcher,
                        listener->name);
        trace_name_part(streams->core, listener, &listener->rest,
                        listener->name);
    }
    return watcher_start(streams->poller, &listener->watcher, READABLE);
}

void listener_set_paused(struct listener *listener, bool paused)
{
    listener->paused = paused;
    timer_stop(listener->streams->timers, &listener->rest);
    if (paused) {
        watcher_stop(listener->streams->poller, &listener->watcher);
    } else {
        watch_again(listener);
    }
}

void listener_close(struct listener *listener)
{
    if (listener->watcher.handle.active || listener->rest.handle.active ||
        listener->paused) {
        listener->paused = false;
        timer_stop(listener->streams->timers, &listener->rest);
        watcher_stop(listener->streams->poller, &listener->watcher);
        close(listener->watcher.fd);
    }
}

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
    return descriptor_own(socket(address->any.sa_family, SOCK_STREAM, 0));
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
    int error =
        bound < 0 ? bound : listener_start_accepting(streams, listener, fd);

    if (error < 0) {
        close(fd);
        return error;
    }
    return bound;
}

/** A connecting socket turns writable whether it succeeded or failed. */
static int connect_outcome(struct stream_request *request)
{
    const struct stream *stream = request->stream;
    int error;
    socklen_t size = sizeof error;

    if (stream->cut < 0) {
        return stream->cut;
    }
    if (getsockopt(stream->watcher.fd, SOL_SOCKET, SO_ERROR, &error, &size) <
        0) {
        return -errno;
    }
    return -error;
}

/** Returns 0 if the attempt is under way, or the error that ended it. */
static int begin_connect(struct stream *stream, const union address *address)
{
    if (connect(stream->watcher.fd, &address->any, size_of(address)) < 0 &&
        errno != EINPROGRESS && errno != EINTR) {
        return -errno;
    }
    return stream_watch(stream);
}

int tcp_connect(struct streams *streams, struct stream *stream,
                struct stream_request *request, const char *host, int port)
{
    union address address;

    if (request->callback == NULL || request->attempt != NULL) {
        return -EINVAL;
    }
    int fd = open_socket(&address, host, port);
    int error = fd < 0 ? fd : stream_open(streams, stream, fd);

    if (error < 0) {
        return error;
    }
    (void)stream_begin_request(stream, request, connect_outcome);
    stream->connect = request;
    stream->cut = begin_connect(stream, &address);
    if (stream->cut < 0) {
        stream_report_soon(stream); /* The caller is not ready to hear it. */
    }
    return 0;
}

int tcp_set_no_delay(struct stream *stream, bool no_delay)
{
    int on = no_delay;

    if (stream_is_closed(stream)) {
        return -EBADF; /* Its number may be another socket's by now. */
    }
    return setsockopt(stream->watcher.fd, IPPROTO_TCP, TCP_NODELAY, &on,
                      sizeof on) < 0
               ? -errno
               : 0;
}
