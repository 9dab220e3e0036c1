/* Carries messages from one end of a channel to the other. */
#include "ports.h"

#include "queue_names.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

int port_post(struct port *port, const char *message)
{
    /* TODO */
    return 0;
}

void port_deliver(struct port *port)
{
    /* TODO */
}

int port_start(struct port *port, struct scope *scope, struct wakeups *wakeups)
{
    /* TODO */
    return 0;
}

void port_stop(struct port *port)
{
    /* TODO */
}

void port_close(struct port *port)
{
    /* TODO */
}
