#include "net_sample.h"
#include "sample.h"

#include <sys/socket.h>

static void reset(struct runtime *runtime, const struct emitter_event *event,
                  void *context)
{
    struct net_socket *socket = context;
    struct linger not_at_all = {.l_onoff = 1};

    (void)runtime;
    (void)event;
    MUST(setsockopt(socket->stream.watcher.fd, SOL_SOCKET, SO_LINGER,
                    &not_at_all, sizeof not_at_all));
    net_destroy(socket, 0);
}

static void on_connection(struct runtime *runtime,
                          const struct emitter_event *event, void *server)
{
    struct net_socket *socket = event->value.pointer;

    (void)runtime;
    MUST(net_on(socket, "data", (struct emitter_listener){reset, socket}));
    net_server_close(server);
}

void script(struct runtime *runtime, void *context)
{
    struct net_socket *client = serve_and_call(runtime, on_connection);

    (void)context;
    MUST(net_on(client, "error", announce(NULL)));
    MUST(net_on(client, "end", announce(NULL)));
    net_write(client, "hi", 2);
}
