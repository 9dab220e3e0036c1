/*
 * A port is a queue under a lock, and a wake-up to say that the queue is worth
 * a look. The lock is never held while a listener runs, since it may well post.
 */
#include "ports.h"

#include "queue_names.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* A batch may be this long even if fewer were waiting when it began. */
enum {
    LEAST_BATCH = 1000
};

struct delivery {
    struct port *port;
    char *message;
};

/** The caller holds the lock, so the port cannot stop under our feet. */
static void wake(struct port *port)
{
    if (port->wakeups != NULL) {
        wakeup_send(port->wakeups, &port->wakeup);
    }
}

int port_post(struct port *port, const char *message)
{
    char *copy = strdup(message);
    char **slot = NULL;

    pthread_mutex_lock(&port->channel->lock);
    bool is_closed = port->channel->is_closed;

    if (!is_closed && copy != NULL) {
        slot = ring_push(&port->other->inbox);
    }
    if (slot != NULL) {
        *slot = copy;
        wake(port->other);
    } else {
        free(copy);
    }
    pthread_mutex_unlock(&port->channel->lock);
    return slot != NULL || is_closed ? 0 : -ENOMEM;
}

/** Returns the oldest message, or NULL. If none can ever come, it stops too. */
static char *take(struct port *port)
{
    char *message = NULL;

    pthread_mutex_lock(&port->channel->lock);
    bool is_closed = port->channel->is_closed;

    if (port->inbox.count > 0) {
        message = *(char **)ring_shift(&port->inbox);
    }
    pthread_mutex_unlock(&port->channel->lock);
    if (message == NULL && is_closed) {
        port_stop(port);
    }
    return message;
}

static size_t batch_size(struct port *port)
{
    pthread_mutex_lock(&port->channel->lock);
    size_t waiting = port->inbox.count;

    pthread_mutex_unlock(&port->channel->lock);
    return waiting > LEAST_BATCH ? waiting : LEAST_BATCH;
}

static void call_listener(struct runtime *runtime, void *context)
{
    const struct delivery *delivery = context;

    delivery->port->on_message(runtime, delivery->port, delivery->message);
}

void port_deliver(struct port *port)
{
    for (size_t left = batch_size(port); port->wakeups != NULL; left--) {
        if (left == 0) {
            wakeup_send(port->wakeups, &port->wakeup); /* For the next turn. */
            return;
        }
        struct delivery delivery = {port, take(port)};

        if (delivery.message == NULL) {
            return;
        }
        scope_call(port->scope, QUEUE_MESSAGES,
                   (struct task){call_listener, &delivery, delivery.message});
        free(delivery.message);
    }
}

static void on_wakeup(struct loop *loop, struct wakeup *wakeup)
{
    (void)loop;
    port_deliver(wakeup->context);
}

int port_start(struct port *port, struct scope *scope, struct wakeups *wakeups)
{
    if (port->wakeups != NULL) {
        return 0;
    }
    port->scope = scope;
    port->wakeup.callback = on_wakeup;
    port->wakeup.context = port;
    int error = wakeup_start(wakeups, &port->wakeup);

    if (error == 0) {
        pthread_mutex_lock(&port->channel->lock);
        port->wakeups = wakeups;
        wake(port); /* Whatever came before now woke nobody. */
        pthread_mutex_unlock(&port->channel->lock);
    }
    return error;
}

void port_stop(struct port *port)
{
    pthread_mutex_lock(&port->channel->lock);
    if (port->wakeups != NULL) {
        wakeup_stop(port->wakeups, &port->wakeup);
        port->wakeups = NULL;
    }
    pthread_mutex_unlock(&port->channel->lock);
}

void port_close(struct port *port)
{
    port_stop(port);
    pthread_mutex_lock(&port->channel->lock);
    port->channel->is_closed = true;
    wake(port->other);
    pthread_mutex_unlock(&port->channel->lock);
}
