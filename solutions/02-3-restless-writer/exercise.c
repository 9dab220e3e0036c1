#include "exercise.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* Why: readiness is a state, not an event. A pipe with room in it is writable
 * all the time, so a watcher that asks about writing wakes poll at once, turn
 * after turn. The cure is to ask only while there is something to write: start
 * the watcher on a send, and stop it when the last byte has gone. libuv's
 * streams do the same. */

static void write_some(struct loop *loop, struct watcher *watcher, int ready)
{
    struct outbox *outbox = watcher->context;
    size_t size = outbox->length < OUTBOX_CHUNK ? outbox->length : OUTBOX_CHUNK;
    ssize_t written = ready < 0 ? -1 : write(watcher->fd, outbox->bytes, size);

    if (written < 0) {
        outbox->length = 0; /* It can never be delivered. */
    } else {
        outbox->length -= (size_t)written;
        memmove(outbox->bytes, outbox->bytes + written, outbox->length);
    }
    // BEGIN written
    if (outbox->length == 0) {
        watcher_stop(&loop->poller, watcher);
    }
    // END
}

int outbox_open(struct loop *loop, struct outbox *outbox, int fd)
{
    *outbox = (struct outbox){
        .watcher = {.callback = write_some, .context = outbox, .fd = fd}};
    // BEGIN open
    (void)loop;
    return 0;
    // END
}

int outbox_send(struct loop *loop, struct outbox *outbox, const char *text)
{
    size_t length = strlen(text);

    if (length > sizeof outbox->bytes - outbox->length) {
        return -ENOBUFS;
    }
    for (size_t i = 0; i < length; i++) {
        outbox->bytes[outbox->length++] = text[i];
    }
    // BEGIN send
    return watcher_start(&loop->poller, &outbox->watcher, WRITABLE);
    // END
}
