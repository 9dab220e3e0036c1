#include "net_sample.h"
#include "sample.h"

#include <sys/socket.h>

static void end_client(struct runtime *runtime,
                       const struct emitter_event *event, void *client)
{
    (void)event;
    console_log(runtime, "first");
    net_end(client);
}

void script(struct runtime *runtime, void *context)
{
    struct net_socket *socket, *client;
    int ends[2];

    (void)context;
    MUST(socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
    MUST(net_open(runtime, ends[0], &socket));
    MUST(net_open(runtime, ends[1], &client));
    MUST(net_on(socket, "finish",
                (struct emitter_listener){end_client, client}));
    MUST(net_on(client, "finish", announce("second")));
    MUST(net_on(client, "data", announce(NULL)));
    net_write(socket, "bye", 3);
    net_end(socket);
}
