/** @file
 * Times replies that are written in two parts, with Nagle's delay and without.
 */
#include "demo.h"
#include "net.h"

enum {
    REQUESTS = 20
};

struct trial {
    bool no_delay;
    struct net_server *server;
    struct net_socket *client;
    int replies;
    uint64_t began;
};

static void reply(struct runtime *runtime, const struct emitter_event *event,
                  void *socket)
{
    (void)runtime;
    (void)event;
    net_write(socket, "head ", 5);
    net_write(socket, "body\n", 5);
}

static void serve(struct runtime *runtime, const struct emitter_event *event,
                  void *context)
{
    const struct trial *trial = context;
    struct net_socket *socket = event->value.pointer;

    (void)runtime;
    MUST(net_set_no_delay(socket, trial->no_delay));
    MUST(net_on(socket, "data", (struct emitter_listener){reply, socket}));
    net_server_close(trial->server);
}

static void hear(struct runtime *runtime, const struct emitter_event *event,
                 void *context)
{
    struct trial *trial = context;

    if (event->bytes[event->length - 1] != '\n') {
        return; /* The body is still to come. */
    }
    if (++trial->replies < REQUESTS) {
        net_write(trial->client, "?", 1);
        return;
    }
    console_log(runtime, "%s Nagle's delay: %.1f ms a request",
                trial->no_delay ? "without" : "with",
                (double)(runtime->loop.core.now - trial->began) / REQUESTS);
    net_end(trial->client);
}

static void script(struct runtime *runtime, void *context)
{
    struct trial *trial = context;

    trial->began = runtime->loop.core.now;
    MUST(net_listen(runtime, "127.0.0.1", 0, &trial->server));
    MUST(net_server_on(trial->server, "connection",
                       (struct emitter_listener){serve, trial}));
    MUST(
        net_connect(runtime, "127.0.0.1", trial->server->port, &trial->client));
    MUST(net_on(trial->client, "data", (struct emitter_listener){hear, trial}));
    net_write(trial->client, "?", 1);
}

int main(int argc, char **argv)
{
    for (int no_delay = 0; no_delay <= 1; no_delay++) {
        struct trial trial = {.no_delay = no_delay};
        struct demo demo;
        struct runtime runtime;

        MUST(runtime_init(&runtime, demo_options(&demo, argc, argv)));
        MUST(runtime_run(&runtime, (struct task){script, &trial, "script"}));
        runtime_destroy(&runtime);
    }
    return 0;
}
