#include "exercise.h"

#include <stdlib.h>
#include <unistd.h>

struct guest {
    struct stream stream;
    struct timer silence;
};

static void on_silence(struct loop *loop, struct timer *timer)
{
    struct guest *guest = timer->context;

    print_line(&loop->core, "timed out at %d", (int)loop->core.now);
    stream_close(&guest->stream);
}

static void on_read(struct loop *loop, struct stream *stream, const char *bytes,
                    ssize_t count)
{
    struct guest *guest = stream->context;

    if (count <= 0) {
        stream_close(&guest->stream);
        return;
    }
    print_line(&loop->core, "heard %.*s", (int)count, bytes);
}

static void on_close(struct loop *loop, struct stream *stream)
{
    struct guest *guest = stream->context;

    print_line(&loop->core, "closed");
    free(guest);
}

struct stream *welcome(struct loop *loop, int fd)
{
    struct guest *guest = malloc(sizeof *guest);

    if (guest == NULL) {
        close(fd);
        return NULL;
    }
    *guest = (struct guest){
        .stream = {.on_read = on_read, .on_close = on_close, .context = guest},
        .silence = {.callback = on_silence, .context = guest},
    };
    if (stream_open(&loop->streams, &guest->stream, fd) < 0) {
        free(guest);
        return NULL;
    }
    if (stream_read_start(&guest->stream) < 0 ||
        timer_start(&loop->timers, &guest->silence, PATIENCE) < 0) {
        stream_close(&guest->stream);
        return NULL;
    }
    return &guest->stream;
}
