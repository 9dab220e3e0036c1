/*
 * Promises on top of events. A call leaves its promise in the socket, and a
 * listener settles it.
 */
#include "net_promises.h"

#include "net_parts.h"

/** Returns a promise that is kept in `slot` until net_settle(), or NULL. */
static struct promise *wait_in(struct promise **slot, struct runtime *runtime)
{
    if (*slot == NULL) {
        *slot = promise_keep(promise_new(&runtime->promises));
    }
    return *slot;
}

/** Why a socket that has been destroyed cannot do as it is asked. */
static struct value failure_of(const struct net_socket *socket)
{
    return net_error(socket->error < 0 ? socket->error : -ECANCELED);
}

static void on_data(struct runtime *runtime, const struct emitter_event *event,
                    void *context)
{
    struct net_socket *socket = context;

    /* TODO */
}

static void on_end(struct runtime *runtime, const struct emitter_event *event,
                   void *context)
{
    struct net_socket *socket = context;

    (void)runtime;
    (void)event;
    net_settle(&socket->reading, returns(number_value(0)));
}

static void on_sent(struct runtime *runtime, const struct emitter_event *event,
                    void *context)
{
    struct net_socket *socket = context;

    (void)runtime;
    (void)event;
    net_settle(&socket->draining, returns(UNDEFINED));
}

static void on_gone(struct runtime *runtime, const struct emitter_event *event,
                    void *context)
{
    struct net_socket *socket = context;

    (void)runtime;
    (void)event;
    net_settle(&socket->reading, throws(failure_of(socket)));
    net_settle(&socket->draining, throws(failure_of(socket)));
}

/** Adds the listeners, the first time. Returns false if memory ran out. */
static bool prepare_socket(struct net_socket *socket)
{
    static const struct emitter_entry wanted[] = {
        {.name = "error", .listener.run = on_gone},
        {.name = "close", .listener.run = on_gone},
        {.name = "data", .listener.run = on_data},
        {.name = "end", .listener.run = on_end},
        {.name = "drain", .listener.run = on_sent},
        {.name = "finish", .listener.run = on_sent}, /* Replaces "drain". */
    };

    if (socket->awaited) {
        return true;
    }
    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++) {
        struct emitter_listener listener = {wanted[i].listener.run, socket};

        if (emitter_on(&socket->events, wanted[i].name, listener) < 0) {
            return false;
        }
    }
    socket->allow_half_open = true;
    socket->awaited = true;
    return true;
}

struct promise *net_read(struct net_socket *socket)
{
    struct promises *promises = &socket->runtime->promises;

    if (!prepare_socket(socket)) {
        return NULL;
    }
    /* TODO */
    return promise_new(promises);
}

struct promise *net_send(struct net_socket *socket, const char *bytes,
                         size_t length)
{
    struct promises *promises = &socket->runtime->promises;

    if (!prepare_socket(socket)) {
        return NULL;
    }
    /* TODO */
    return promise_new(promises);
}

void net_cancel_read(struct net_socket *socket)
{
    /* TODO */
}

void net_cancel_send(struct net_socket *socket)
{
    /* TODO */
}

static void on_connection(struct runtime *runtime,
                          const struct emitter_event *event, void *context)
{
    struct net_server *server = context;
    struct net_socket *socket = event->value.pointer;

    (void)runtime;
    if (server->arriving == NULL) {
        return; /* The program has a listener of its own. */
    }
    server->accepting = false;
    if (!prepare_socket(socket)) {
        net_destroy(socket, 0);
        net_settle(&server->arriving, throws(OUT_OF_MEMORY));
        return;
    }
    net_release(server->newest);
    server->newest = net_keep(socket);
    net_settle(&server->arriving, returns(event->value));
}

struct promise *net_accept(struct net_server *server)
{
    struct promises *promises = &server->runtime->promises;
    struct emitter_listener listener = {on_connection, server};

    if (server->closed) {
        return promise_resolved(promises, UNDEFINED);
    }
    if (server->arriving != NULL) {
        return promise_rejected(promises, net_error(-EBUSY));
    }
    server->awaited = server->awaited ||
                      emitter_on(&server->events, "connection", listener) == 0;
    if (server->awaited &&
        wait_in(&server->arriving, server->runtime) != NULL) {
        net_server_resume(server);
    }
    return server->arriving;
}

void net_cancel_accept(struct net_server *server)
{
    if (server->arriving != NULL) {
        server->accepting = false;
        net_settle(&server->arriving, throws(net_error(-ECANCELED)));
    }
}
