#include "exercise.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/select.h>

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
    /* TODO: make the two sets say that fd is watched for `after`. */
    return 0;
}

static int wait_select(void *state, struct event batch[BATCH_SIZE], int timeout)
{
    /* TODO: call select(), fill the batch, and return how many it holds. */
    return 0;
}

const struct backend select_backend = {open_select, free, change_select,
                                       wait_select};
