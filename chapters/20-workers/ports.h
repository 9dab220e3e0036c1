/** @file
 * Message ports: how a loop sends text to a loop on another thread.
 */
#ifndef LOOPBOOK_PORTS_H
#define LOOPBOOK_PORTS_H

#include "ring.h"
#include "scope.h"
#include "wakeups.h"

#include <pthread.h>

struct port;

/** Hears one message, which lasts only until it returns. */
typedef void port_listener(struct runtime *runtime, struct port *port,
                           const char *message);

/** One end of a channel. Only one thread may call functions on it. */
struct port {
    port_listener *on_message; /**< Set this before starting the port. */
    void *context;             /**< For the listener. */
    struct channel *channel;   /**< What it is an end of. */
    struct port *other;        /**< The other end. */
    struct scope *scope;       /**< Calls the listener. */
    struct wakeup wakeup;      /**< Active while the port is started. */
    struct wakeups *wakeups;   /**< Shared: its loop's, or NULL if stopped. */
    struct ring inbox;         /**< Shared: of `char *`, which it owns. */
};

/** Two joined ports. It must not move, and must outlive the use of both. */
struct channel {
    struct port ends[2];  /**< What one posts, the other hears. */
    pthread_mutex_t lock; /**< Guards every member that is marked as shared. */
    bool is_closed;       /**< Shared: one end has been closed. */
};

/** Sets up a channel. Returns 0, or an error with nothing left to free. */
int channel_init(struct channel *channel);

/** Frees the unheard messages. Not from a listener; both ends are stopped. */
void channel_destroy(struct channel *channel);

/** Sends a copy to the other end, or drops it if closed. 0 or -ENOMEM. */
int port_post(struct port *port, const char *message);

/** Listens on that scope's loop, unless it is started. 0 or an error. */
int port_start(struct port *port, struct scope *scope, struct wakeups *wakeups);

/** Stops listening, if it is started. Messages wait for the next start. */
void port_stop(struct port *port);

/** Stops this end. The other hears what it was sent, and then stops too. */
void port_close(struct port *port);

/** Delivers one batch of messages now, as poll would. */
void port_deliver(struct port *port);

#endif
