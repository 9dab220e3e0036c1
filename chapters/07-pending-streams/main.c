/** @file
 * A web server and its client on one loop. With `--serve PORT`, just the
 * server.
 */
#include "demo.h"
#include "greeter.h"
#include "loop.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char heard[256];

static void hear_reply(struct loop *loop, struct stream *client,
                       const char *bytes, ssize_t count)
{
    size_t used = strlen(heard);

    if (MUST(count) > 0) {
        snprintf(heard + used, sizeof heard - used, "%.*s", (int)count, bytes);
        return;
    }
    for (char *line = strtok(heard, "\r\n"); line != NULL;
         line = strtok(NULL, "\r\n")) {
        print_line(&loop->core, "heard: %s", line);
    }
    stream_close(client);
    listener_close(client->context);
}

static void on_written(struct loop *loop, struct stream_request *request,
                       int status)
{
    MUST(status);
    print_line(&loop->core, "request written");
    MUST(stream_read_start(request->stream));
}

static void on_connected(struct loop *loop, struct stream_request *request,
                         int status)
{
    static const char text[] = "GET / HTTP/1.0\r\n\r\n";

    MUST(status);
    print_line(&loop->core, "connected");
    request->callback = on_written; /* It is ours again, so we can reuse it. */
    MUST(stream_write(request->stream, request, text, strlen(text)));
    print_line(&loop->core, "stream_write has returned");
}

static int parse_port(const char *text)
{
    char *end;
    long port = strtol(text, &end, 10);

    if (end == text || *end != '\0' || port < 0 || port > UINT16_MAX) {
        fprintf(stderr, "--serve needs a port from 0 to 65535, not '%s'\n",
                text);
        exit(2);
    }
    return (int)port;
}

/** Takes `--serve PORT` out of the arguments. Returns the port, or -1. */
static int take_port(int *argc, char **argv)
{
    int port = -1;
    int kept = 1;

    for (int i = 1; i < *argc; i++) {
        if (strcmp(argv[i], "--help") == 0) {
            printf("usage: %s --serve PORT [flag...]\n", argv[0]);
        }
        if (strcmp(argv[i], "--serve") == 0) {
            port = parse_port(++i < *argc ? argv[i] : "");
        } else {
            argv[kept++] = argv[i];
        }
    }
    *argc = kept;
    return port;
}

int main(int argc, char **argv)
{
    struct demo demo;
    struct loop loop;
    struct listener server = {.on_connection = greet_visitor, .name = "server"};
    struct stream client = {
        .on_read = hear_reply, .context = &server, .name = "client"};
    struct stream_request request = {.callback = on_connected};
    int asked = take_port(&argc, argv);

    setvbuf(stdout, NULL, _IOLBF, 0); /* A server's log is read as it grows. */
    MUST(loop_init(&loop, demo_options(&demo, argc, argv)));

    int port =
        tcp_listen(&loop.streams, &server, "127.0.0.1", asked < 0 ? 0 : asked);

    demo_must(port, "cannot listen on that port");
    if (asked < 0) {
        MUST(tcp_connect(&loop.streams, &client, &request, "127.0.0.1", port));
    } else {
        print_line(&loop.core, "serving http://127.0.0.1:%d/", port);
    }
    MUST(loop_run(&loop));
    loop_destroy(&loop);
    return 0;
}
