/** @file
 * Streams: reading and writing a socket or a pipe without ever blocking.
 */
#ifndef LOOPBOOK_STREAMS_H
#define LOOPBOOK_STREAMS_H

#include "closings.h"
#include "pending.h"

#include <sys/types.h>

/** A stream with this many bytes still to send counts as full. */
#define STREAM_HIGH_WATER 65536

/** The pieces of one loop that its streams and listeners are built from. */
struct streams {
    struct core *core;             /**< The loop's shared state. */
    struct timers *timers;         /**< Ends a rest. */
    struct poller *poller;         /**< Says when to try again. */
    struct pending_queue *pending; /**< Carries results known at once. */
    struct closings *closings;     /**< Says when a stream may be freed. */
};

struct stream;

/**
 * A write, connect or shutdown. Set the first two members; leave the rest zero.
 *
 * The caller lends it until the callback begins. It keeps the loop alive.
 */
struct stream_request {
    /** Runs once, with 0 or an error; never inside the call that asked. */
    void (*callback)(struct loop *loop, struct stream_request *request,
                     int status);
    void *context;         /**< For the callback; the loop never touches it. */
    struct stream *stream; /**< The stream that it was made on. */
    /** Returns 0, an error, or -EAGAIN for "not yet". Set while in use. */
    int (*attempt)(struct stream_request *request);
    const char *bytes; /**< What a write has still to send. */
    size_t length;     /**< How much that is. */
    int status;        /**< What the callback will be told. */
    struct link link;  /**< Its place among the waiting or the finished. */
};

/**
 * One stream. Set what you need of the first five members; leave the rest zero.
 *
 * The caller owns it, and must neither move nor free it from stream_open()
 * until `on_close` begins. After fork(), only one of the two processes may use
 * or close it: see ::watcher.
 */
struct stream {
    /**
     * Runs in poll with `count` bytes, which last until it returns. A count of
     * 0 is the end and a negative one an error; either stops the reading. A
     * connection that was reset always ends with an error.
     */
    void (*on_read)(struct loop *loop, struct stream *stream, const char *bytes,
                    ssize_t count);
    /** Runs when a stream that was full has sent everything. */
    void (*on_drain)(struct loop *loop, struct stream *stream);
    /** The last callback, in the close phase. It may free the stream. */
    void (*on_close)(struct loop *loop, struct stream *stream);
    void *context;    /**< For the callbacks; the loop never touches it. */
    const char *name; /**< For the trace. */

    struct streams *streams; /**< The loop's pieces. */
    struct watcher watcher;  /**< Holds the descriptor and the handle. */
    struct pending pending;  /**< Queued while results await their round. */
    struct closing closing;  /**< Queued once the stream is closed. */
    struct list waiting;     /**< Writes not yet finished, oldest first. */
    struct list finished;    /**< Writes not yet reported, oldest first. */
    size_t backlog;          /**< Bytes that the kernel has yet to take. */
    int failure;             /**< What all later writes fail with, or 0. */
    bool reading;            /**< Whether `on_read` is wanted. */
    bool owes_drain;         /**< Whether it has been full since `on_drain`. */

    struct stream_request *connect;  /**< The writes wait for it. Or NULL. */
    struct stream_request *shutdown; /**< It waits for the writes. Or NULL. */
    int cut;           /**< The error that cut the connection, or 0. */
    bool ended;        /**< Whether stream_shutdown() has been called. */
    bool shared;       /**< Whether other programs may have the descriptor. */
    bool always_ready; /**< Whether poll cannot watch it, as with a file. */
    bool stalled;      /**< Whether the kernel last said to try again. */
    struct timer rest; /**< Active while it is both of those. */
};

/**
 * Makes a stream of a socket, a pipe, a terminal or a file. Returns 0 or an
 * error.
 *
 * It takes over `fd`. After an error that is closed, and no callback follows.
 * Standard input is only borrowed: it stays open, with its flags as they were.
 * A file is read in the pending rounds, and a slow disk holds up the loop.
 */
int stream_open(struct streams *streams, struct stream *stream, int fd);

/** Starts reading. Returns 0, -EINVAL (no `on_read`, or closed) or -ENOMEM. */
int stream_read_start(struct stream *stream);

/** Pauses reading. What arrives meanwhile waits in the kernel. */
void stream_read_stop(struct stream *stream);

/**
 * Sends `bytes` after all earlier writes. They are lent along with `request`.
 *
 * Returns 0; or refuses, and never calls back, with -EINVAL (no callback, the
 * request is in use, or the stream is closed) or -EPIPE (after a shutdown).
 * Other errors go to the callback, and once a write has failed, every later
 * request fails in the same way.
 */
int stream_write(struct stream *stream, struct stream_request *request,
                 const char *bytes, size_t length);

/**
 * Tells a socket's peer that no more follows, once every write has called back.
 * Returns as stream_write() does, but refuses a second shutdown with -ENOTCONN.
 */
int stream_shutdown(struct stream *stream, struct stream_request *request);

/**
 * Queues a request that does `attempt`, with the given bytes if any, in line
 * with the writes. For new kinds of request. Returns as stream_write() does.
 */
int stream_submit(struct stream *stream, struct stream_request *request,
                  int (*attempt)(struct stream_request *request),
                  const char *bytes, size_t length);

/** Whether the writer ought to pause until `on_drain`. */
static inline bool stream_is_full(const struct stream *stream)
{
    return stream->backlog >= STREAM_HIGH_WATER;
}

/**
 * Closes the descriptor now. In the close phase, unfinished requests are told
 * -ECANCELED, and then `on_close` runs. Closing again does nothing.
 */
void stream_close(struct stream *stream);

#endif
