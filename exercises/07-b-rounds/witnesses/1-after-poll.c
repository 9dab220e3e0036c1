#include "net_sample.h"
#include "sample.h"

static void hang_up(struct runtime *runtime, void *socket)
{
    console_log(runtime, "immediate");
    net_destroy(socket, 0);
    net_release(socket);
}

static void on_connection(struct runtime *runtime,
                          const struct emitter_event *event, void *server)
{
    struct net_socket *socket = net_keep(event->value.pointer);

    MUST(set_immediate(runtime, (struct task){hang_up, socket, "immediate"}));
    MUST(net_on(socket, "finish", announce("finished")));
    net_end(socket);
    net_server_close(server);
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    serve_and_call(runtime, on_connection);
}
