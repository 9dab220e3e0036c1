/* Signal watchers. A trap (signal_traps.c) catches the signal, the self-pipe
 * (signal_pipe.c) carries it to the loop, and this file connects the two. The
 * pipe's own watcher is unreferenced: only signal watchers keep the loop alive.
 */
#include "signals.h"

#include "descriptor.h"
#include "queue_names.h"

#include <errno.h>
#include <unistd.h>

/** As in libuv, signals wait until the same poll's I/O has been dealt with. */
static void on_readable(struct loop *loop, struct watcher *watcher, int ready)
{
    struct signals *signals = watcher->context;

    (void)loop;
    if (ready < 0) {
        /* The kernel was short of memory. Ask again, or we would go deaf. */
        (void)watcher_start(signals->streams->poller, watcher, READABLE);
    }
    pending_add(signals->streams->pending, &signals->pending);
}

static void on_pending(struct loop *loop, struct pending *pending)
{
    (void)loop;
    signals_deliver(pending->context);
}

int signals_init(struct signals *signals, struct streams *streams)
{
    int ends[2];
    int error = descriptor_pipe(ends);

    if (error < 0) {
        return error;
    }
    *signals = (struct signals){
        .streams = streams,
        .trap = {.caught = signals_catch, .context = signals},
        .watcher = {.callback = on_readable, .context = signals, .fd = ends[0]},
        .write_end = ends[1],
        .pending = {.callback = on_pending, .context = signals},
    };
    list_init(&signals->list);
    handle_unref(streams->core, &signals->watcher.handle);
    trace_name(streams->core, &signals->watcher, "self-pipe");

    error = descriptor_prepare(ends[0]);
    if (error == 0) {
        error = descriptor_prepare(ends[1]);
    }
    if (error == 0) {
        error = watcher_start(streams->poller, &signals->watcher, READABLE);
    }
    if (error < 0) {
        signals_destroy(signals);
    }
    return error;
}

void signals_destroy(struct signals *signals)
{
    struct link *link;

    while ((link = list_first(&signals->list)) != NULL) {
        signal_stop(signals, CONTAINER_OF(link, struct signal_watcher, link));
    }
    pending_remove(signals->streams->pending, &signals->pending);
    watcher_stop(signals->streams->poller, &signals->watcher);
    close(signals->watcher.fd);
    close(signals->write_end);
}

int signal_start(struct signals *signals, struct signal_watcher *watcher)
{
    struct core *core = signals->streams->core;

    if (watcher->callback == NULL) {
        return -EINVAL;
    }
    if (watcher->handle.active) {
        return 0;
    }
    int error = signal_trap_add(&signals->trap, watcher->number);

    if (error == 0) {
        watcher->due = false;
        list_append(&signals->list, &watcher->link);
        handle_set_active(core, &watcher->handle, true);
        TRACE(core, .kind = TRACE_ADD, .queue = QUEUE_SIGNALS,
              .subject = watcher, .text = watcher->name);
    }
    return error;
}

void signal_stop(struct signals *signals, struct signal_watcher *watcher)
{
    struct core *core = signals->streams->core;

    if (watcher->handle.active) {
        signal_trap_remove(&signals->trap, watcher->number);
        link_remove(&watcher->link);
        handle_set_active(core, &watcher->handle, false);
        TRACE(core, .kind = TRACE_REMOVE, .queue = QUEUE_SIGNALS,
              .subject = watcher, .text = watcher->name);
    }
}
