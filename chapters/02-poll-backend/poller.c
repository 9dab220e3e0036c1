/*
 * The poller finds a watcher by its descriptor, in a plain array. Starting a
 * watcher only makes a note, and the kernel hears the net change just before
 * the next wait. Stopping one tells the kernel at once, so that the descriptor
 * can be closed.
 */
#include "poller_parts.h"

#include "callbacks.h"
#include "plumbing.h"
#include "queue_names.h"
#include "timekeeping.h"

#include <errno.h>
#include <stdlib.h>

int poller_init(struct poller *poller, struct core *core, bool use_poll)
{
    int error = plumbing_fill_standard_descriptors();

    *poller = (struct poller){
        .core = core, .backend = use_poll ? &poll_backend : backend_default()};
    list_init(&poller->changed);
    return error < 0 ? error : poller->backend->open(&poller->backend_state);
}

void poller_destroy(struct poller *poller)
{
    poller->backend->close(poller->backend_state);
    free(poller->watchers);
}

/** Makes `watcher` the one that hears about its descriptor. */
static int claim_descriptor(struct poller *poller, struct watcher *watcher)
{
    size_t fd = (size_t)watcher->fd;

    if (fd >= poller->capacity) {
        size_t capacity = 2 * fd + 1;
        struct watcher **watchers =
            realloc(poller->watchers, capacity * sizeof(struct watcher *));

        if (watchers == NULL) {
            return -ENOMEM;
        }
        while (poller->capacity < capacity) {
            watchers[poller->capacity++] = NULL;
        }
        poller->watchers = watchers;
    }
    if (poller->watchers[fd] != NULL) {
        return -EEXIST;
    }
    poller->watchers[fd] = watcher;
    return 0;
}

int watcher_start(struct poller *poller, struct watcher *watcher, int wanted)
{
    if (watcher->callback == NULL || watcher->handle.closing || wanted <= 0 ||
        wanted > (READABLE | WRITABLE)) {
        return -EINVAL;
    }
    if (!watcher->handle.active) {
        int error =
            watcher->fd < 0 ? -EBADF : claim_descriptor(poller, watcher);

        if (error < 0) {
            return error;
        }
        handle_set_active(poller->core, &watcher->handle, true);
        TRACE(poller->core, .kind = TRACE_ADD, .queue = QUEUE_WATCHERS,
              .subject = watcher);
    }
    watcher->wanted = wanted;
    if (!link_is_listed(&watcher->changed)) {
        list_append(&poller->changed, &watcher->changed);
    }
    return 0;
}

void watcher_stop(struct poller *poller, struct watcher *watcher)
{
    if (!watcher->handle.active) {
        return;
    }
    if (watcher->registered != 0) {
        /* This cannot wait: the caller may be about to close the descriptor. */
        (void)poller->backend->change(poller->backend_state, watcher->fd,
                                      watcher->registered, 0);
    }
    poller_forget_events(poller, watcher->fd);
    link_remove(&watcher->changed);
    poller->watchers[watcher->fd] = NULL;
    watcher->wanted = 0;
    watcher->registered = 0;
    handle_set_active(poller->core, &watcher->handle, false);
    TRACE(poller->core, .kind = TRACE_REMOVE, .queue = QUEUE_WATCHERS,
          .subject = watcher);
}

void poller_notify(struct poller *poller, struct watcher *watcher, int ready)
{
    TRACE(poller->core, .kind = TRACE_RUN, .queue = QUEUE_WATCHERS,
          .subject = watcher);
    RUN_CALLBACK(poller->core,
                 watcher->callback(poller->core->loop, watcher, ready));
}

bool poller_register_changes(struct poller *poller)
{
    struct link *link;

    while ((link = list_shift(&poller->changed)) != NULL) {
        struct watcher *watcher = CONTAINER_OF(link, struct watcher, changed);
        int error = 0;

        if (watcher->wanted != watcher->registered) {
            error =
                poller->backend->change(poller->backend_state, watcher->fd,
                                        watcher->registered, watcher->wanted);
        }
        if (error < 0) {
            watcher_stop(poller, watcher);
            poller_notify(poller, watcher, error);
            return false;
        }
        watcher->registered = watcher->wanted;
    }
    return true;
}

static int ask_kernel(void *context, int timeout)
{
    struct poller *poller = context;

    return poller->backend->wait(poller->backend_state, poller->batch, timeout);
}

/** Fills the batch. Returns how many events it holds, or an error. */
static int wait_once(struct poller *poller, int timeout)
{
    struct core *core = poller->core;
    uint64_t before = core->now;
    int count = core_wait(core, timeout, ask_kernel, poller);

    if (poller->measure_idle && timeout != 0) {
        poller->idle_time += core->now - before;
    }
    return count;
}

/** Returns what remains of a timeout that began at `start`. */
static int time_left(const struct core *core, uint64_t start, int timeout)
{
    uint64_t spent = core->now - start;

    if (timeout < 0) {
        return -1;
    }
    return spent < (uint64_t)timeout ? timeout - (int)spent : 0;
}

static int wait_for_events(struct poller *poller, int timeout)
{
    uint64_t start = poller->core->now;
    /* A first look keeps events that were already there out of idle time. */
    int limit = poller->measure_idle ? 0 : timeout;

    for (;;) {
        int count = wait_once(poller, limit);
        bool cut_short = count == -EINTR || (count == 0 && limit == 0);

        if (!cut_short) {
            return count;
        }
        limit = time_left(poller->core, start, timeout);
        if (limit == 0) {
            return 0;
        }
    }
}

int poller_wait(struct poller *poller, int timeout)
{
    struct watcher *simulated = poller->simulated;
    int count = wait_for_events(poller, simulated != NULL ? 0 : timeout);

    if (simulated != NULL && count >= 0) {
        poller->simulated = NULL;
        poller->batch_count = count; /* The callback may stop one of these. */
        poller_notify(poller, simulated, READABLE);
    }
    return count;
}
