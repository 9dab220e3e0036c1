#include "exercise.h"

#include <stdlib.h>
#include <unistd.h>

/* Why: silence is counted from the last byte, so every read restarts the timer.
 * And the heap points into the guest for as long as the timer is active, so the
 * timer must stop before the guest is freed. on_close is the place for that,
 * since every way of closing ends there. If the timer fires between the close
 * and on_close, it only closes the stream again, which does nothing. */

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
        // BEGIN leave
        stream_close(&guest->stream);
        // END
        return;
    }
    print_line(&loop->core, "heard %.*s", (int)count, bytes);
    // BEGIN restart
    (void)timer_start(&loop->timers, &guest->silence, PATIENCE);
    // END
}

static void on_close(struct loop *loop, struct stream *stream)
{
    struct guest *guest = stream->context;

    print_line(&loop->core, "closed");
    // BEGIN stop
    timer_stop(&loop->timers, &guest->silence);
    // END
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
