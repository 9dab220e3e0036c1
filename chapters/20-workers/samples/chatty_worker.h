/** @file
 * What the twins of this chapter's two samples share.
 */
#ifndef LOOPBOOK_CHATTY_WORKER_H
#define LOOPBOOK_CHATTY_WORKER_H

#include "sample.h"
#include "workers.h"

#include <string.h>

/** The parent's listener. Its reply is dropped if the worker has gone. */
static inline void hear_letter(struct runtime *runtime, struct port *port,
                               const char *message)
{
    bool is_last = strcmp(message, "b") == 0;

    console_log(runtime, "%s", message);
    MUST(
        queue_microtask(runtime, say(is_last ? "microtask b" : "microtask a")));
    if (is_last) {
        MUST(port_post(port, "you may go"));
    }
}

/** Posts "a" and "b" to the parent. */
static inline void post_letters(struct runtime *runtime, void *worker)
{
    (void)runtime;
    MUST(port_post(worker_parent_port(worker), "a"));
    MUST(port_post(worker_parent_port(worker), "b"));
}

/** Prints the exit code, and destroys the worker. */
static inline void report_exit(struct runtime *runtime, void *context)
{
    struct worker *worker = context;

    console_log(runtime, "exit %d", worker->code);
    worker_destroy(worker);
}

/** Starts a worker that calls `run`, and listens to it. */
static inline void start_chatty(struct worker *worker, struct runtime *runtime,
                                void (*run)(struct runtime *, void *))
{
    *worker = (struct worker){.script = {run, worker, NULL},
                              .on_exit = {report_exit, worker, "exit"}};
    MUST(worker_start(worker, runtime, (struct options){0}));
    MUST(port_listen(runtime, worker_port(worker), hear_letter));
}

#endif
