#include "exercise.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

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
}

int outbox_open(struct loop *loop, struct outbox *outbox, int fd)
{
    *outbox = (struct outbox){
        .watcher = {.callback = write_some, .context = outbox, .fd = fd}};
    return watcher_start(&loop->poller, &outbox->watcher, WRITABLE);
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
    return 0;
}
