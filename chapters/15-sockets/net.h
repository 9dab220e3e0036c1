/** @file
 * Node's `net`: sockets and servers that emit events. For `await`, see
 * net_promises.h.
 *
 * Both are shared objects, as promises are. Each keeps itself until it has
 * emitted "close"; to use one that may have closed, keep it.
 */
#ifndef LOOPBOOK_NET_H
#define LOOPBOOK_NET_H

#include "emitter.h"
#include "runtime.h"

/** Some bytes in memory from malloc(). */
struct net_chunk {
    char *bytes;   /**< A zero follows them. NULL if there never were any. */
    size_t length; /**< How many there are. */
};

/**
 * One end of a connection. Programs may set `allow_half_open`, and read
 * `chunk` and `destroyed`.
 *
 * | Event | When |
 * | --- | --- |
 * | "connect" | net_connect() has succeeded |
 * | "data" | Bytes have come, and the socket is flowing |
 * | "drain" | All is sent, after net_write() returned false |
 * | "end" | The peer will send no more |
 * | "finish" | All is sent, after net_end() |
 * | "error" | Something failed, and the socket has been destroyed |
 * | "close" | Always, and last. Its value is the error, or `undefined` |
 */
struct net_socket {
    struct object object;   /**< Counts the references. */
    bool allow_half_open;   /**< Whether it may go on writing after "end". */
    struct net_chunk chunk; /**< What net_read() last gave. */
    bool destroyed;         /**< It is closed, and "close" is on its way. */

    struct runtime *runtime;   /**< What it runs on. */
    struct net_server *server; /**< Counts it until it is destroyed. Or NULL. */
    struct emitter events;     /**< Its listeners. */
    struct stream stream;      /**< Does the work. */
    struct stream_request connect;  /**< Used by net_connect(). */
    struct stream_request shutdown; /**< Used by net_end(). */
    struct list copies;             /**< Writes that had to wait. */
    struct net_chunk held;          /**< What came while it was paused. */
    int error;                      /**< Why it was destroyed, or 0. */
    bool flowing;                   /**< Whether "data" is wanted. */
    bool read_ended;                /**< Whether "end" has been emitted. */
    bool write_finished;            /**< Whether "finish" has been emitted. */

    bool awaited;            /**< Whether net_promises.h has been used on it. */
    struct promise *reading; /**< What net_read() is waiting on, or NULL. */
    struct promise *draining; /**< What net_send() is waiting on, or NULL. */
};

/**
 * A listening socket. Programs may read `port` and `connections`.
 *
 * | Event | When |
 * | --- | --- |
 * | "connection" | A client has come. The value points to its ::net_socket |
 * | "error" | One could not be accepted. The server carries on, heard or not |
 * | "close" | It has been closed, and all its sockets are destroyed |
 */
struct net_server {
    struct object object; /**< Counts the references. */
    int port;             /**< Where it listens. */
    size_t connections;   /**< How many of its sockets are not yet destroyed. */

    struct runtime *runtime;  /**< What it runs on. */
    struct emitter events;    /**< Its listeners. */
    struct listener listener; /**< Does the work. */
    int held;       /**< A connection that came while it was paused, or -1. */
    bool accepting; /**< Whether "connection" is wanted. */
    bool closed;    /**< Whether net_server_close() has been called. */

    bool awaited;              /**< Whether net_accept() has been used on it. */
    struct promise *arriving;  /**< What net_accept() is waiting on, or NULL. */
    struct net_socket *newest; /**< What net_accept() last gave, or NULL. */
};

/**
 * Makes a server, on a numeric address and a port (0 for any free one).
 * Returns 0, or an error and then leaves `*server` alone.
 */
int net_listen(struct runtime *runtime, const char *host, int port,
               struct net_server **server);

/**
 * `server.on(name, listener)`. Clients wait until somebody listens for
 * "connection". Returns as emitter_on() does.
 */
int net_server_on(struct net_server *server, const char *name,
                  struct emitter_listener listener);

/** Accepts no more clients. Those it has carry on. Twice is harmless. */
void net_server_close(struct net_server *server);

/**
 * Makes a socket and begins to connect it. It may be used straight away.
 *
 * Returns 0, and then a refusal comes as an "error". Or returns an error, such
 * as -EINVAL for a host that is not numeric, and leaves `*socket` alone.
 */
int net_connect(struct runtime *runtime, const char *host, int port,
                struct net_socket **socket);

/**
 * Makes a socket of a connected descriptor, which it takes over as
 * stream_open() does. Returns as net_connect() does.
 */
int net_open(struct runtime *runtime, int fd, struct net_socket **socket);

/**
 * `socket.on(name, listener)`. To listen for "data" also resumes the socket.
 * Returns as emitter_on() does.
 */
int net_on(struct net_socket *socket, const char *name,
           struct emitter_listener listener);

/** Holds back "data". The peer is soon made to wait. A socket starts paused. */
void net_pause(struct net_socket *socket);

/** Lets "data" flow, whether or not anybody listens for it. */
void net_resume(struct net_socket *socket);

/**
 * Sends the bytes, copying any that must wait. Returns false if the caller
 * should stop until "drain" or "close". A failure, such as writing after
 * net_end(), comes as an "error".
 */
bool net_write(struct net_socket *socket, const char *bytes, size_t length);

/** `socket.setNoDelay()`. Returns as tcp_set_no_delay() does. */
static inline int net_set_no_delay(struct net_socket *socket, bool no_delay)
{
    return tcp_set_no_delay(&socket->stream, no_delay);
}

/**
 * Tells the peer, after all that was written, that no more follows. The socket
 * closes once it has emitted both "finish" and "end". Twice is harmless.
 */
void net_end(struct net_socket *socket);

/**
 * Closes the socket now, and drops whatever is unsent. `error` is 0, or a
 * negative errno to be emitted. Twice is harmless.
 */
void net_destroy(struct net_socket *socket, int error);

/** Returns the error for a negative errno, such as "Error: ECONNRESET". */
struct value net_error(int error);

/** Returns the negative errno that net_error() was given, or else 0. */
int net_error_number(struct value error);

/** Holds a socket even past its "close", and returns it. NULL is ignored. */
static inline struct net_socket *net_keep(struct net_socket *socket)
{
    object_keep((struct object *)socket);
    return socket;
}

/** Undoes one net_keep(). It does not close the socket. NULL is ignored. */
static inline void net_release(struct net_socket *socket)
{
    object_release((struct object *)socket);
}

/** As net_keep(), for a server. */
static inline struct net_server *net_server_keep(struct net_server *server)
{
    object_keep((struct object *)server);
    return server;
}

/** Undoes one net_server_keep(). */
static inline void net_server_release(struct net_server *server)
{
    object_release((struct object *)server);
}

#endif
