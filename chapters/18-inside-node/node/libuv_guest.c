/*
 * libuv keeps its sockets, files, signals and children, and its loop becomes a
 * guest of ours. It was not written to be one, and needs two tricks.
 */
#include "bridge.h"

#include <stdatomic.h>

extern __typeof__(uv_run) *real_uv_run;
extern __typeof__(uv_loop_alive) *real_uv_loop_alive;
extern __typeof__(uv_ref) *real_uv_ref, *real_uv_unref;

struct guest libuv_guest;

/* Referenced only while we are calling libuv, which ignores a dead loop. */
static uv_handle_t *anchor;

/* A wait on this descriptor finds nothing. Every thread's waits look here. */
static atomic_int blindfolded = -1;

#if defined(__APPLE__) || defined(__FreeBSD__)
#include <sys/event.h>

ANSWER(kevent);

static int our_kevent(int fd, const struct kevent *changes, int change_count,
                      struct kevent *events, int room,
                      const struct timespec *timeout)
{
    return real_kevent(fd, changes, change_count, events,
                       fd == blindfolded ? 0 : room, timeout);
}
#else
#include <sys/epoll.h>

ANSWER(epoll_wait);
ANSWER(epoll_pwait);

static int our_epoll_wait(int fd, struct epoll_event *events, int room,
                          int timeout)
{
    return fd == blindfolded ? 0 : real_epoll_wait(fd, events, room, timeout);
}

static int our_epoll_pwait(int fd, struct epoll_event *events, int room,
                           int timeout, const sigset_t *mask)
{
    return fd == blindfolded
               ? 0
               : real_epoll_pwait(fd, events, room, timeout, mask);
}
#endif

static bool libuv_is_alive(struct guest *guest)
{
    return real_uv_loop_alive(guest->context);
}

static int libuv_timeout(struct guest *guest)
{
    real_uv_ref(anchor);
    int timeout = uv_backend_timeout(guest->context);

    real_uv_unref(anchor);
    return timeout;
}

static void libuv_run_turn(struct guest *guest, bool may_poll)
{
    blindfolded = may_poll ? -1 : guest->fd;
    real_uv_ref(anchor);
    real_uv_run(guest->context, RUN_NOWAIT);
    real_uv_unref(anchor);
}

static void libuv_on_error(struct guest *guest, int error)
{
    (void)guest;
    must(error, "host libuv");
}

void invite_libuv(uv_loop_t *loop)
{
    libuv_guest = (struct guest){.is_alive = libuv_is_alive,
                                 .timeout = libuv_timeout,
                                 .run_turn = libuv_run_turn,
                                 .on_error = libuv_on_error,
                                 .context = loop,
                                 .fd = uv_backend_fd(loop)};
    anchor = must_allocate(uv_handle_size(UV_ASYNC));
    must(uv_async_init(loop, anchor, NULL), "host libuv");
    real_uv_unref(anchor);
    trace_name(&our_loop.core, &libuv_guest.watcher, "libuv");
    must(guest_start(&libuv_guest, &our_loop.poller, &our_loop.prepare,
                     &our_loop.timers),
         "host libuv");
}
