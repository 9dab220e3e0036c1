#include "exercise.h"

#include <errno.h>

/* TODO: write a callback for the watcher, and one for the timer. */

int wait_readable(struct loop *loop, struct wait *wait, int fd, uint64_t limit)
{
    /* TODO: set up and start wait->watcher and wait->timer. */
    return 0;
}
