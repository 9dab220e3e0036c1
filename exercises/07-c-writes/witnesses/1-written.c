#include "net_sample.h"
#include "sample.h"

static void hang_up(struct runtime *runtime, void *socket)
{
    console_log(runtime, "immediate");
    net_destroy(socket, 0);
    net_release(socket);
}

static void on_written(struct loop *loop, struct stream_request *request,
                       int status)
{
    (void)request;
    print_line(&loop->core, status == 0 ? "written" : "failed");
}

static void on_connection(struct runtime *runtime,
                          const struct emitter_event *event, void *server)
{
    static struct stream_request request = {.callback = on_written};
    struct net_socket *socket = net_keep(event->value.pointer);

    MUST(set_immediate(runtime, (struct task){hang_up, socket, "immediate"}));
    MUST(stream_write(&socket->stream, &request, "hi", 2));
    console_log(runtime, "write has returned");
    net_server_close(server);
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    net_resume(serve_and_call(runtime, on_connection));
}
