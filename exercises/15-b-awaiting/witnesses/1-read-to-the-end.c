#include "net_promises.h"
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

static struct outcome on_read(struct runtime *runtime, struct value count,
                              void *context)
{
    struct net_socket *client = context;

    if (count.number == 0) {
        console_log(runtime, "end");
        net_end(client);
    } else {
        console_log(runtime, "read %s", client->chunk.bytes);
        promise_then(net_read(client),
                     (struct handler){on_read, client, "read"});
    }
    return returns(UNDEFINED);
}

void script(struct runtime *runtime, void *context)
{
    struct net_socket *client = serve_and_call(runtime, on_connection);

    (void)context;
    promise_then(net_read(client), (struct handler){on_read, client, "read"});
}
