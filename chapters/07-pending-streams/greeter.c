#include "greeter.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char reply[] = "HTTP/1.1 200 OK\r\n"
                            "Content-Type: text/plain\r\n"
                            "Content-Length: 21\r\n"
                            "Connection: close\r\n"
                            "\r\n"
                            "Hello from the loop.\n";

/* Everything that one connection needs, freed in one go when it has closed. */
struct visitor {
    struct stream stream;
    struct stream_request write, shutdown;
    int newlines; /* How many in a row; the second ends the request. */
};

static void close_on_error(struct loop *loop, struct stream_request *request,
                           int status)
{
    (void)loop;
    if (status < 0) {
        stream_close(request->stream);
    }
}

/** The request may come in any number of pieces, cut at any point. */
static void hear_visitor(struct loop *loop, struct stream *stream,
                         const char *bytes, ssize_t count)
{
    struct visitor *visitor = stream->context;

    (void)loop;
    if (count <= 0) {
        stream_close(stream);
    }
    for (ssize_t i = 0; i < count && visitor->newlines < 2; i++) {
        if (bytes[i] != '\r') {
            visitor->newlines = bytes[i] == '\n' ? visitor->newlines + 1 : 0;
        }
        if (visitor->newlines == 2) {
            stream_write(stream, &visitor->write, reply, strlen(reply));
            stream_shutdown(stream, &visitor->shutdown);
        }
    }
}

static void free_visitor(struct loop *loop, struct stream *stream)
{
    (void)loop;
    free(stream->context);
}

static int admit(struct streams *streams, int fd)
{
    struct visitor *visitor = malloc(sizeof *visitor);

    if (visitor == NULL) {
        close(fd);
        return -ENOMEM;
    }
    *visitor = (struct visitor){
        .stream = {.on_read = hear_visitor,
                   .on_close = free_visitor,
                   .context = visitor,
                   .name = "visitor"},
        .write = {.callback = close_on_error},
        .shutdown = {.callback = close_on_error},
    };
    int error = stream_open(streams, &visitor->stream, fd);

    if (error < 0) {
        free(visitor);
    } else if ((error = stream_read_start(&visitor->stream)) < 0) {
        stream_close(&visitor->stream);
    }
    return error;
}

void greet_visitor(struct loop *loop, struct listener *listener, int fd)
{
    int error = fd < 0 ? fd : admit(listener->streams, fd);

    (void)loop;
    if (error < 0) {
        fprintf(stderr, "cannot admit a visitor: %s\n", strerror(-error));
    }
}
