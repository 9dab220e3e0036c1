#include "exercise.h"

#include <stdlib.h>
#include <unistd.h>

/* TODO: everything that happens to a connection. */

int server_start(struct runtime *runtime, struct server *server)
{
    /* TODO: listen, and return the port. */
    return -ENOSYS;
}

void server_stop(struct server *server)
{
    /* TODO: stop listening. */
}
