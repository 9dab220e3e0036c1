/*
 * Another thread cannot call into the loop, but it can write to a pipe that
 * the loop watches. All the wake-ups of a loop share one pipe. A byte in it
 * only ends the wait; a flag in each wake-up says whose callback is owed.
 */
#include "wakeups.h"

#include "callbacks.h"
#include "descriptor.h"

#include <errno.h>
#include <unistd.h>

void wakeups_init(struct wakeups *wakeups, struct core *core,
                  struct poller *poller)
{
    *wakeups =
        (struct wakeups){.core = core, .poller = poller, .write_end = -1};
    list_init(&wakeups->list);
}

void wakeups_destroy(struct wakeups *wakeups)
{
    if (wakeups->write_end >= 0) {
        watcher_stop(wakeups->poller, &wakeups->watcher);
        close(wakeups->watcher.fd);
        close(wakeups->write_end);
        wakeups->write_end = -1;
    }
}

static void call_back(struct wakeups *wakeups, struct wakeup *wakeup)
{
    RUN_CALLBACK(wakeups->core, wakeup->callback(wakeups->core->loop, wakeup));
}

/** Runs in poll, when the pipe is readable. */
static void deliver(struct wakeups *wakeups)
{
    /* TODO */
}

static void on_readable(struct loop *loop, struct watcher *watcher, int ready)
{
    struct wakeups *wakeups = watcher->context;

    (void)loop;
    if (ready < 0) {
        /* The kernel was short of memory. Ask again, or jobs would hang. */
        (void)watcher_start(wakeups->poller, watcher, READABLE);
    }
    deliver(wakeups);
}

static int open_pipe(struct wakeups *wakeups)
{
    struct watcher *watcher = &wakeups->watcher;
    int ends[2];
    int error = descriptor_pipe(ends);

    if (error < 0) {
        return error;
    }
    *watcher = (struct watcher){
        .callback = on_readable, .context = wakeups, .fd = ends[0]};
    handle_unref(wakeups->core, &watcher->handle);
    trace_name(wakeups->core, watcher, "wake-up pipe");
    if ((error = descriptor_prepare(ends[0])) < 0 ||
        (error = descriptor_prepare(ends[1])) < 0 ||
        (error = watcher_start(wakeups->poller, watcher, READABLE)) < 0) {
        close(ends[0]);
        close(ends[1]);
        return error;
    }
    wakeups->write_end = ends[1];
    return 0;
}

int wakeup_start(struct wakeups *wakeups, struct wakeup *wakeup)
{
    if (wakeup->callback == NULL || wakeup->handle.closing) {
        return -EINVAL;
    }
    int error = wakeups->write_end < 0 ? open_pipe(wakeups) : 0;

    if (error == 0 && !wakeup->handle.active) {
        atomic_store(&wakeup->sent, false);
        list_append(&wakeups->list, &wakeup->link);
        handle_set_active(wakeups->core, &wakeup->handle, true);
    }
    return error;
}

void wakeup_stop(struct wakeups *wakeups, struct wakeup *wakeup)
{
    link_remove(&wakeup->link);
    handle_set_active(wakeups->core, &wakeup->handle, false);
}

void wakeup_send(struct wakeups *wakeups, struct wakeup *wakeup)
{
    /* TODO */
}
