/*
 * The backend for every system. The kernel remembers nothing between calls of
 * poll(2), so we keep the array that it wants, and hand over all of it at each
 * wait. A change is cheap, but a wait costs more with every descriptor.
 */
#include "backend.h"

#include "pollable.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>

/* Slot n is for descriptor n. The kernel skips a slot whose fd is -1. */
struct poll_state {
    struct pollfd *slots;
    size_t count;    /* Slots in use. */
    size_t capacity; /* Slots allocated. */
    size_t cursor;   /* Where the last scan ended, so that none is starved. */
};

static int open_poll(void **state)
{
    *state = calloc(1, sizeof(struct poll_state));
    return *state != NULL ? 0 : -ENOMEM;
}

static void close_poll(void *state)
{
    struct poll_state *set = state;

    free(set->slots);
    free(set);
}

/** Makes sure that slot `fd` is in use. New slots are blank. 0 or -ENOMEM. */
static int make_slot(struct poll_state *set, size_t fd)
{
    if (fd >= set->capacity) {
        size_t capacity = 2 * fd + 1;
        struct pollfd *slots = realloc(set->slots, capacity * sizeof *slots);

        if (slots == NULL) {
            return -ENOMEM;
        }
        set->slots = slots;
        set->capacity = capacity;
    }
    while (set->count <= fd) {
        set->slots[set->count++] = (struct pollfd){.fd = -1};
    }
    return 0;
}

static int change_poll(void *state, int fd, int before, int after)
{
    struct poll_state *set = state;

    if (before == 0) {
        int error = pollable_check(fd);

        if (error < 0) {
            return error;
        }
        if (make_slot(set, (size_t)fd) < 0) {
            return -ENOMEM;
        }
    }
    set->slots[fd] = (struct pollfd){
        .fd = after != 0 ? fd : -1,
        .events = (short)((after & READABLE ? POLLIN : 0) |
                          (after & WRITABLE ? POLLOUT : 0)),
    };
    while (set->count > 0 && set->slots[set->count - 1].fd < 0) {
        set->count--; /* Spare the kernel the blank slots at the end. */
    }
    return 0;
}

static int readiness_of(int events)
{
    int trouble = POLLERR | POLLHUP | POLLNVAL;

    return (events & (POLLIN | trouble) ? READABLE : 0) |
           (events & (POLLOUT | trouble) ? WRITABLE : 0);
}

static int wait_poll(void *state, struct event batch[BATCH_SIZE], int timeout)
{
    struct poll_state *set = state;
    int ready = pollable_poll(set->slots, set->count, timeout);
    int count = 0;

    if (ready < 0) {
        return -errno;
    }
    if (ready < BATCH_SIZE) {
        set->cursor = 0;
    }
    while (count < ready && count < BATCH_SIZE) {
        const struct pollfd *slot = &set->slots[set->cursor++ % set->count];

        if (slot->revents != 0) {
            batch[count++] =
                (struct event){slot->fd, readiness_of(slot->revents)};
        }
    }
    return count;
}

const struct backend poll_backend = {open_poll, close_poll, change_poll,
                                     wait_poll};
