#include "net_sample.h"
#include "sample.h"

static void flood(struct net_socket *socket)
{
    static char large[8000000];
    static int left = 2;

    if (left-- > 0) {
        net_write(socket, large, sizeof large);
    } else {
        net_end(socket);
    }
}

static void on_drain(struct runtime *runtime, const struct emitter_event *event,
                     void *socket)
{
    print_event(runtime, event, NULL);
    flood(socket);
}

static void on_connection(struct runtime *runtime,
                          const struct emitter_event *event, void *server)
{
    struct net_socket *socket = event->value.pointer;

    (void)runtime;
    MUST(net_on(socket, "drain", (struct emitter_listener){on_drain, socket}));
    flood(socket);
    net_server_close(server);
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    net_resume(serve_and_call(runtime, on_connection));
}
