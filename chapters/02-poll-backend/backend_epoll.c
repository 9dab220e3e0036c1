/*
 * The backend for Linux. The kernel remembers what is watched, so a change is a
 * system call, and a wait costs the same however many descriptors are quiet.
 */
#include "backend.h"

#ifdef __linux__

#include <errno.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <unistd.h>

struct epoll_state {
    int fd;      /* The kernel keeps the watch list behind this descriptor. */
    int watched; /* How long that list is. */
    struct epoll_event events[BATCH_SIZE];
};

static int open_epoll(void **state)
{
    struct epoll_state *epoll = calloc(1, sizeof *epoll);

    if (epoll == NULL) {
        return -ENOMEM;
    }
    epoll->fd = epoll_create1(EPOLL_CLOEXEC);
    if (epoll->fd < 0) {
        int error = -errno;

        free(epoll);
        return error;
    }
    *state = epoll;
    return 0;
}

static void close_epoll(void *state)
{
    struct epoll_state *epoll = state;

    close(epoll->fd);
    free(epoll);
}

static int change_epoll(void *state, int fd, int before, int after)
{
    struct epoll_state *epoll = state;
    int operation = before == 0  ? EPOLL_CTL_ADD
                    : after == 0 ? EPOLL_CTL_DEL
                                 : EPOLL_CTL_MOD;
    struct epoll_event interest = {
        .events = (after & READABLE ? EPOLLIN : 0) |
                  (after & WRITABLE ? EPOLLOUT : 0),
        .data.fd = fd,
    };

    if (epoll_ctl(epoll->fd, operation, fd, &interest) < 0) {
        return -errno;
    }
    epoll->watched += (after != 0) - (before != 0);
    return 0;
}

static int readiness_of(uint32_t events)
{
    uint32_t trouble = EPOLLERR | EPOLLHUP;

    return (events & (EPOLLIN | trouble) ? READABLE : 0) |
           (events & (EPOLLOUT | trouble) ? WRITABLE : 0);
}

static int wait_epoll(void *state, struct event batch[BATCH_SIZE], int timeout)
{
    struct epoll_state *epoll = state;

    if (epoll->watched == 0 && timeout == 0) {
        return 0; /* There is nothing to ask about, and no time to pass. */
    }
    int count = epoll_wait(epoll->fd, epoll->events, BATCH_SIZE, timeout);

    for (int i = 0; i < count; i++) {
        batch[i].fd = epoll->events[i].data.fd;
        batch[i].ready = readiness_of(epoll->events[i].events);
    }
    return count < 0 ? -errno : count;
}

const struct backend epoll_backend = {open_epoll, close_epoll, change_epoll,
                                      wait_epoll};

#endif
