#include "poller.h"

#include <errno.h>
#include <stdlib.h>

/* Even under a flood of events, timers get a turn after this many batches. */
enum {
    MOST_BATCHES = 48
};

int poller_init(struct poller *poller, struct core *core, bool use_poll)
{
    const struct backend *fastest = &poll_backend;

#ifdef __linux__
    fastest = &epoll_backend;
#endif
    *poller = (struct poller){.core = core,
                              .backend = use_poll ? &poll_backend : fastest};
    list_init(&poller->changed);
    return poller->backend->open(&poller->backend_state);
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
        TRACE(poller->core, .kind = TRACE_ADD, .queue = "watchers",
              .subject = watcher);
    }
    watcher->wanted = wanted;
    if (!link_is_listed(&watcher->changed)) {
        list_append(&poller->changed, &watcher->changed);
    }
    return 0;
}

/** The number may be reused at once; its next owner must not get old news. */
static void forget_events(struct poller *poller, int fd)
{
    for (int i = 0; i < poller->batch_count; i++) {
        if (poller->batch[i].fd == fd) {
            poller->batch[i].ready = 0;
        }
    }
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
    forget_events(poller, watcher->fd);
    link_remove(&watcher->changed);
    poller->watchers[watcher->fd] = NULL;
    watcher->wanted = 0;
    watcher->registered = 0;
    handle_set_active(poller->core, &watcher->handle, false);
    TRACE(poller->core, .kind = TRACE_REMOVE, .queue = "watchers",
          .subject = watcher);
}

static void notify(struct poller *poller, struct watcher *watcher, int ready)
{
    TRACE(poller->core, .kind = TRACE_RUN, .queue = "watchers",
          .subject = watcher);
    watcher->callback(poller->core->loop, watcher, ready);
}

/** Tells the kernel what has changed. Returns whether it agreed to it all. */
static bool register_changes(struct poller *poller)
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
            notify(poller, watcher, error);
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
    int count =
        core->clock.wait(core->clock.context, timeout, ask_kernel, poller);

    core_update_time(core, READ_BY_LOOP);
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

/** Waits for events or the timeout; a signal is neither. */
static int wait_for_batch(struct poller *poller, int timeout)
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

/** Any callback may stop or change any watcher, so each is looked up afresh. */
static void deliver_batch(struct poller *poller, int count)
{
    poller->batch_count = count;
    for (int i = 0; i < count; i++) {
        struct event event = poller->batch[i];
        struct watcher *watcher = poller->watchers[event.fd];

        if (watcher != NULL && (event.ready & watcher->wanted) != 0) {
            notify(poller, watcher, event.ready & watcher->wanted);
        }
    }
    poller->batch_count = 0;
}

int poller_run(struct poller *poller, int timeout)
{
    core_enter(poller->core, "poll");
    if (!register_changes(poller)) {
        timeout = 0; /* A callback has run, so the timeout is out of date. */
    }
    TRACE(poller->core, .kind = TRACE_WAIT, .timeout = timeout);
    for (int batches = 0; batches < MOST_BATCHES; batches++) {
        int count = wait_for_batch(poller, batches == 0 ? timeout : 0);

        if (count < 0) {
            return count;
        }
        deliver_batch(poller, count);
        if (count < BATCH_SIZE) {
            break;
        }
    }
    return 0;
}
