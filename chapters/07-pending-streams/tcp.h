/** @file
 * TCP: listening for connections, and making them.
 *
 * A host is a numeric address, such as "127.0.0.1" or "::1". Looking up a name
 * would block.
 */
#ifndef LOOPBOOK_TCP_H
#define LOOPBOOK_TCP_H

#include "streams.h"

/** How long a listener that could not accept waits before it tries again. */
#define LISTENER_REST_MS 100

/**
 * A listening socket. Set the first three members and leave the rest zero.
 *
 * The caller owns it, and must neither move nor free it while it listens.
 */
struct listener {
    /**
     * Runs in poll with a new connection, to be given to stream_open() or
     * closed. A negative `fd` is an error, such as -EMFILE; the listener then
     * rests for a moment, and carries on.
     */
    void (*on_connection)(struct loop *loop, struct listener *listener, int fd);
    void *context;    /**< For the callback; the loop never touches it. */
    const char *name; /**< For the trace. May be NULL. */

    struct streams *streams; /**< The loop's pieces. */
    struct watcher watcher;  /**< Holds the descriptor and the handle. */
    struct timer rest; /**< Active in the watcher's place, while resting. */
    bool paused;       /**< Whether it is open, though neither is active. */
};

/** Starts listening. Returns the port (give 0 for any free one) or an error. */
int tcp_listen(struct streams *streams, struct listener *listener,
               const char *host, int port);

/** Stops listening. The listener may be freed at once, even in its callback. */
void listener_close(struct listener *listener);

/**
 * Opens `stream` and begins to connect it. It may be written to straight away.
 *
 * Returns 0; the outcome then goes to `request`, and the stream must be closed
 * whatever that is. Or returns an error, with the stream not opened. If the
 * connect fails, the writes behind it are told -ECANCELED.
 */
int tcp_connect(struct streams *streams, struct stream *stream,
                struct stream_request *request, const char *host, int port);

/**
 * Has small writes sent at once. By default, Nagle's algorithm holds one back
 * until the one before is acknowledged. Returns 0, or an error if the stream is
 * closed or is no TCP socket.
 */
int tcp_set_no_delay(struct stream *stream, bool no_delay);

#endif
