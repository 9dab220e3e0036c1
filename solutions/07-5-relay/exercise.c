#include "exercise.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Why: we cannot refuse bytes that we have already read, so we write first and
 * ask afterwards. A read is at most 64 KiB, which bounds the overshoot. While
 * the source is paused it is not watched, so poll sleeps and the kernel holds
 * the sender back. The shutdown waits in line behind the writes; a close in its
 * place would cancel them, and cut off the tail of every large transfer. */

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
    // BEGIN read
    struct relay *relay = source->context;
    int error = (int)count;

    (void)loop;
    if (count > 0) {
        error = send_copy(relay, bytes, (size_t)count);
    } else if (count == 0) {
        error = stream_shutdown(relay->sink, &relay->shutdown);
    }
    if (error < 0) {
        close_both(relay);
    }
    // END
    // BEGIN pause
    if (stream_is_full(relay->sink)) {
        stream_read_stop(source);
    }
    // END
}

static void on_drain(struct loop *loop, struct stream *sink)
{
    // BEGIN drain
    struct relay *relay = sink->context;

    (void)loop;
    if (stream_read_start(relay->source) < 0) {
        close_both(relay);
    }
    // END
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
