#include "net_sample.h"
#include "sample.h"

#include <sys/socket.h>

static char large[8000001], tail[] = "???";
static size_t received;

static void on_connection(struct runtime *runtime,
                          const struct emitter_event *event, void *server)
{
    struct net_socket *socket = event->value.pointer;

    (void)runtime;
    /* Some kernels would take all the rest in one more call. */
    MUST(setsockopt(socket->stream.watcher.fd, SOL_SOCKET, SO_SNDBUF,
                    &(int){200000}, sizeof(int)));
    memset(large, 'a', sizeof large);
    large[sizeof large - 1] = 'b';
    net_write(socket, large, sizeof large);
    net_write(socket, "c", 1);
    net_end(socket);
    net_server_close(server);
}

static void on_data(struct runtime *runtime, const struct emitter_event *event,
                    void *context)
{
    size_t fresh = event->length < 3 ? event->length : 3;

    (void)runtime;
    (void)context;
    memmove(tail, tail + fresh, 3 - fresh);
    memcpy(tail + 3 - fresh, event->bytes + event->length - fresh, fresh);
    received += event->length;
}

static void on_end(struct runtime *runtime, const struct emitter_event *event,
                   void *context)
{
    (void)event;
    (void)context;
    console_log(runtime, "%zu %s", received, tail);
}

void script(struct runtime *runtime, void *context)
{
    struct net_socket *client = serve_and_call(runtime, on_connection);

    (void)context;
    MUST(net_on(client, "data", (struct emitter_listener){on_data, NULL}));
    MUST(net_on(client, "end", (struct emitter_listener){on_end, NULL}));
}
