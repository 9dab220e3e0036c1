/** @file
 * What poll(2) is given: which descriptors are worth it, and no blank slots.
 */
#ifndef LOOPBOOK_POLLABLE_H
#define LOOPBOOK_POLLABLE_H

#include <poll.h>
#include <stddef.h>

/**
 * Returns 0 if `fd` can be waited for, or -EBADF if it is not open. Returns
 * -EPERM for what poll(2) would call ready for ever: a file on disk, a folder,
 * or a device such as /dev/null. Where the loop has epoll, this is its answer.
 */
int pollable_check(int fd);

/** Swaps two slots. */
static inline void pollable_swap(struct pollfd *one, struct pollfd *other)
{
    struct pollfd was = *one;

    *one = *other;
    *other = was;
}

/**
 * poll(2), for an array in which slot n holds descriptor n or -1. The kernel is
 * shown only the slots in use: it counts blank ones against its limit, which on
 * macOS is 10,240.
 */
static inline int pollable_poll(struct pollfd *slots, size_t count, int timeout)
{
    size_t used = 0;

    for (size_t fd = 0; fd < count; fd++) {
        if (slots[fd].fd >= 0) {
            pollable_swap(&slots[used++], &slots[fd]);
        }
    }
    int ready =
        used > 0 || timeout != 0 ? poll(slots, (nfds_t)used, timeout) : 0;

    while (used-- > 0) {
        pollable_swap(&slots[used], &slots[slots[used].fd]);
    }
    return ready;
}

#endif
