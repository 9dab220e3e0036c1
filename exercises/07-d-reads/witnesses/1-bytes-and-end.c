#include "net_sample.h"
#include "sample.h"

static void on_connection(struct runtime *runtime,
                          const struct emitter_event *event, void *server)
{
    (void)runtime;
    net_write(event->value.pointer, "hello", 5);
    net_end(event->value.pointer);
    net_server_close(server);
}

void script(struct runtime *runtime, void *context)
{
    struct net_socket *client = serve_and_call(runtime, on_connection);

    (void)context;
    MUST(net_on(client, "data", announce(NULL)));
    MUST(net_on(client, "end", announce(NULL)));
}
