#include "exercise.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/select.h>

/* Why: select() writes its answer over its question, so each wait hands it
 * copies. Given the originals, it would forget every descriptor that happened
 * not to be ready. Its result counts a descriptor twice if it is in both sets,
 * so we count events ourselves.
 *
 * An fd_set is a fixed row of bits, and FD_SET() does not check its argument.
 * Servers have corrupted their own memory on reaching descriptor 1024. That
 * limit, and the scan of every number on every wait, are why loops moved on. */

_Static_assert(FD_SETSIZE <= BATCH_SIZE, "a batch has room for every event");

/** What is being watched. */
struct select_state {
    fd_set readers;
    fd_set writers;
};

static int open_select(void **state)
{
    struct select_state *sets = malloc(sizeof *sets);

    if (sets == NULL) {
        return -ENOMEM;
    }
    FD_ZERO(&sets->readers);
    FD_ZERO(&sets->writers);
    *state = sets;
    return 0;
}

static int change_select(void *state, int fd, int before, int after)
{
    // BEGIN change
    struct select_state *sets = state;

    (void)before;
    if (fd >= FD_SETSIZE) {
        return -EINVAL;
    }
    FD_CLR(fd, &sets->readers);
    FD_CLR(fd, &sets->writers);
    if (after & READABLE) {
        FD_SET(fd, &sets->readers);
    }
    if (after & WRITABLE) {
        FD_SET(fd, &sets->writers);
    }
    return 0;
    // END
}

static int wait_select(void *state, struct event batch[BATCH_SIZE], int timeout)
{
    // BEGIN copy
    struct select_state copy = *(struct select_state *)state;
    struct select_state *sets = &copy;
    // END
    // BEGIN wait
    struct timeval limit = {.tv_sec = timeout / 1000,
                            .tv_usec = timeout % 1000 * 1000L};
    int count = 0;

    if (select(FD_SETSIZE, &sets->readers, &sets->writers, NULL,
               timeout < 0 ? NULL : &limit) < 0) {
        return -errno;
    }
    for (int fd = 0; fd < FD_SETSIZE; fd++) {
        int ready = (FD_ISSET(fd, &sets->readers) ? READABLE : 0) |
                    (FD_ISSET(fd, &sets->writers) ? WRITABLE : 0);

        if (ready != 0) {
            batch[count++] = (struct event){fd, ready};
        }
    }
    return count;
    // END
}

const struct backend select_backend = {open_select, free, change_select,
                                       wait_select};
