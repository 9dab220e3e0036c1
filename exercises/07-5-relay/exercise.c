#include "exercise.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void close_both(struct relay *relay)
{
    stream_close(relay->source);
    stream_close(relay->sink);
}

static void on_sent(struct loop *loop, struct stream_request *request,
                    int status)
{
    (void)loop;
    if (status < 0) {
        close_both(request->context);
    }
}

static void on_copy_sent(struct loop *loop, struct stream_request *request,
                         int status)
{
    on_sent(loop, request, status);
    free(request);
}

/** Writes a copy of `bytes` to the sink. Returns 0 or an error. */
static int send_copy(struct relay *relay, const char *bytes, size_t length)
{
    struct stream_request *request = malloc(sizeof *request + length);

    if (request == NULL) {
        return -ENOMEM;
    }
    *request =
        (struct stream_request){.callback = on_copy_sent, .context = relay};

    char *copy = memcpy(request + 1, bytes, length);
    int error = stream_write(relay->sink, request, copy, length);

    if (error < 0) {
        free(request);
    }
    return error;
}

static void on_read(struct loop *loop, struct stream *source, const char *bytes,
                    ssize_t count)
{
    /* TODO: pass on the bytes, end or error. source->context is the relay. */
}

static void on_drain(struct loop *loop, struct stream *sink)
{
    /* TODO: the sink has caught up. sink->context is the relay. */
}

int relay_start(struct relay *relay, struct stream *source, struct stream *sink)
{
    *relay =
        (struct relay){source, sink, {.callback = on_sent, .context = relay}};
    source->on_read = on_read;
    source->context = relay;
    sink->on_drain = on_drain;
    sink->context = relay;
    return stream_read_start(source);
}
