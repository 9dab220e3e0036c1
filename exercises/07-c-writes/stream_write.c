/*
 * Writing. A write is in one of two lists: `waiting`, until the kernel has
 * taken its last byte, and then `finished`, until its callback runs.
 */
#include "stream_parts.h"

static struct stream_request *oldest(const struct list *list)
{
    struct link *link = list_first(list);

    return link ? CONTAINER_OF(link, struct stream_request, link) : NULL;
}

static void finish(struct stream_request *request, int status)
{
    struct stream *stream = request->stream;

    stream->backlog -= request->length;
    request->status = status;
    link_remove(&request->link);
    list_append(&stream->finished, &request->link);
    stream_report_soon(stream);
}

/* Sending anything after a lost write would leave a hole in the stream. */
void stream_fail_writes(struct stream *stream, int error)
{
    /* TODO */
}

void stream_advance_writes(struct stream *stream)
{
    /* TODO */
}

void stream_report_writes(struct stream *stream)
{
    /* TODO */
}

int stream_submit(struct stream *stream, struct stream_request *request,
                  int (*attempt)(struct stream_request *request),
                  const char *bytes, size_t length)
{
    bool first = stream->connect == NULL && list_is_empty(&stream->waiting);
    int error = stream_begin_request(stream, request, attempt);

    if (error < 0) {
        return error;
    }
    request->bytes = bytes;
    request->length = length;
    list_append(&stream->waiting, &request->link);
    stream->backlog += length;
    if (first) {
        stream_advance_writes(stream);
    }
    stream->owes_drain |= stream_is_full(stream);
    return 0;
}

static int attempt_write(struct stream_request *request)
{
    /* TODO */
    return -EAGAIN;
}

int stream_write(struct stream *stream, struct stream_request *request,
                 const char *bytes, size_t length)
{
    return stream_submit(stream, request, attempt_write, bytes, length);
}
