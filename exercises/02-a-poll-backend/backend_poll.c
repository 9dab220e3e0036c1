/*
 * Your backend. The kernel remembers nothing between calls of poll(2), so keep
 * the array that it wants. README.md, beside this file, has the rules.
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

    /* TODO: the next wait is to ask about `fd` as `after` says. */
    (void)set; /* Delete this line once you use `set`. */
    return 0;
}

static int wait_poll(void *state, struct event batch[BATCH_SIZE], int timeout)
{
    struct poll_state *set = state;

    /* TODO: ask the kernel, and pass on its answer. */
    (void)set; /* Delete this line once you use `set`. */
    return 0;
}

const struct backend poll_backend = {open_poll, close_poll, change_poll,
                                     wait_poll};
