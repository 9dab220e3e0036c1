#include "net_promises.h"
#include "net_sample.h"
#include "sample.h"
#include "sleep.h"

static struct net_socket *peer, *client;

static void on_connection(struct runtime *runtime,
                          const struct emitter_event *event, void *server)
{
    (void)runtime;
    peer = event->value.pointer;
    net_write(peer, "a", 1);
    net_server_close(server);
}

static struct outcome body(struct runtime *runtime, struct frame *frame,
                           struct outcome awaited)
{
    if (frame->step == 0) {
        return await(frame, 1, promise_value(net_read(client)));
    }
    if (awaited.rejected || awaited.value.number == 0) {
        console_log(runtime, awaited.rejected ? "failed" : "end");
        net_end(client);
        return returns(UNDEFINED);
    }
    console_log(runtime, "read %s", client->chunk.bytes);
    if (peer != NULL) {
        net_write(peer, "b", 1);
        net_end(peer);
        peer = NULL;
    }
    return await(frame, 0, promise_value(sleep_for(runtime, 20)));
}

void script(struct runtime *runtime, void *context)
{
    static const struct async_function read_slowly = {.body = body};

    (void)context;
    client = serve_and_call(runtime, on_connection);
    async_call(&runtime->promises, &read_slowly, NULL);
}
