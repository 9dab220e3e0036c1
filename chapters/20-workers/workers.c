/*
 * The parent makes the worker's runtime before the thread begins, and destroys
 * it after the thread has been joined. So while there are two threads, all that
 * either may wake is sure to exist.
 */
#include "workers.h"

#include "queue_names.h"

static void *run_thread(void *context)
{
    struct worker *worker = context;

    worker->code = runtime_run(&worker->runtime, worker->script);
    port_close(worker_parent_port(worker));
    wakeup_send(&worker->parent->loop.wakeups, &worker->ended);
    return NULL;
}

static void join(struct worker *worker)
{
    pthread_join(worker->thread, NULL);
    wakeup_stop(&worker->parent->loop.wakeups, &worker->ended);
}

/** All this is one task, so there is no drain between these last messages. */
static void say_goodbye(struct runtime *runtime, void *context)
{
    struct worker *worker = context;

    port_deliver(worker_port(worker));
    port_stop(worker_port(worker));
    if (worker->on_exit.run != NULL) {
        scope_run(&runtime->scope, QUEUE_MESSAGES, worker->on_exit);
    }
}

static void on_ended(struct loop *loop, struct wakeup *wakeup)
{
    struct worker *worker = wakeup->context;

    (void)loop;
    join(worker);
    scope_call(&worker->parent->scope, QUEUE_MESSAGES,
               (struct task){.run = say_goodbye, .context = worker});
}

/** Runs on the worker's thread. As in Node, its `exit` listener is skipped. */
static void on_stop(struct loop *loop, struct wakeup *wakeup)
{
    struct process *process = wakeup->context;

    (void)loop;
    process->exit_code = 1;
    process_halt(process);
}

static int start_thread(struct worker *worker)
{
    struct loop *own = &worker->runtime.loop;
    struct wakeups *parents = &worker->parent->loop.wakeups;
    int error;

    worker->ended = (struct wakeup){.callback = on_ended, .context = worker};
    worker->stop = (struct wakeup){.callback = on_stop,
                                   .context = &worker->runtime.process};
    handle_unref(&own->core, &worker->stop.handle);
    if ((error = wakeup_start(&own->wakeups, &worker->stop)) < 0 ||
        (error = wakeup_start(parents, &worker->ended)) < 0) {
        return error;
    }
    error = -pthread_create(&worker->thread, NULL, run_thread, worker);
    if (error < 0) {
        wakeup_stop(parents, &worker->ended);
    }
    return error;
}

int worker_start(struct worker *worker, struct runtime *parent,
                 struct options options)
{
    int error = channel_init(&worker->channel);

    worker->parent = parent;
    if (error < 0) {
        return error;
    }
    error = runtime_init(&worker->runtime, options);
    if (error == 0 && (error = start_thread(worker)) < 0) {
        runtime_destroy(&worker->runtime);
    }
    if (error < 0) {
        channel_destroy(&worker->channel);
    }
    return error;
}

void worker_terminate(struct worker *worker)
{
    wakeup_send(&worker->runtime.loop.wakeups, &worker->stop);
}

void worker_destroy(struct worker *worker)
{
    if (worker->ended.handle.active) {
        worker_terminate(worker);
        join(worker);
    }
    port_stop(worker_port(worker));
    runtime_destroy(&worker->runtime);
    channel_destroy(&worker->channel);
}
