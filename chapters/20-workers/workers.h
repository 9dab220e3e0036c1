/** @file
 * Workers: a whole runtime, loop and all, on a thread of its own.
 */
#ifndef LOOPBOOK_WORKERS_H
#define LOOPBOOK_WORKERS_H

#include "ports.h"
#include "runtime.h"

/**
 * One worker. Set the first two members and leave the rest zero.
 *
 * Its parent owns it. It must not move from worker_start() to worker_destroy().
 */
struct worker {
    struct task script;     /**< Runs on the new thread, in the new runtime. */
    struct task on_exit;    /**< Runs in the parent, after the last message. */
    int code;               /**< By then, what runtime_run() returned. */
    struct channel channel; /**< The parent has the first end. */
    struct runtime *parent; /**< Who started it. */
    struct runtime runtime; /**< The thread's own. */
    pthread_t thread;       /**< Runs that runtime. */
    struct wakeup ended;    /**< On the parent's loop, which it keeps alive. */
    struct wakeup stop;     /**< On the worker's loop, which it does not. */
};

/** `new Worker`. Returns 0, or an error with nothing left to free. */
int worker_start(struct worker *worker, struct runtime *parent,
                 struct options options);

/** `worker.terminate()`: it ends at its next poll, with the code 1. */
void worker_terminate(struct worker *worker);

/**
 * Frees a started worker; before its parent's runtime is destroyed, and not
 * from a message's listener. If it is still running, this terminates it and
 * waits, and `on_exit` is never called.
 */
void worker_destroy(struct worker *worker);

/** The parent's end of the channel: `worker.postMessage` posts on this. */
static inline struct port *worker_port(struct worker *worker)
{
    return &worker->channel.ends[0];
}

/** The worker's end: its `parentPort`. */
static inline struct port *worker_parent_port(struct worker *worker)
{
    return &worker->channel.ends[1];
}

/** `port.on('message', listener)`. Returns 0 or an error. */
static inline int port_listen(struct runtime *runtime, struct port *port,
                              port_listener *listener)
{
    port->on_message = listener;
    return port_start(port, &runtime->scope, &runtime->loop.wakeups);
}

#endif
