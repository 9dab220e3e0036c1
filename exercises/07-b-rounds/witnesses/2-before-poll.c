#include "net_sample.h"
#include "sample.h"

static void say_bye(struct runtime *runtime, void *socket)
{
    (void)runtime;
    net_write(socket, "bye", 3);
    net_end(socket);
}

static void on_connection(struct runtime *runtime,
                          const struct emitter_event *event, void *server)
{
    struct net_socket *socket = event->value.pointer;

    MUST(net_on(socket, "finish", announce(NULL)));
    MUST(set_immediate(runtime, (struct task){say_bye, socket, "bye"}));
    net_server_close(server);
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(
        net_on(serve_and_call(runtime, on_connection), "data", announce(NULL)));
}
