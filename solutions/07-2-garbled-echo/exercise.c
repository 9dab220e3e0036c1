#include "exercise.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Why: the bytes of a read last until on_read returns, but a write borrows its
 * bytes until its callback. While the socket has room the write is over in
 * time, which is why the tests passed. Once it has to wait, it sends whatever a
 * later read has left in that memory. So each write gets a copy, in the same
 * block as its request, and the two are freed together. */

static void on_sent(struct loop *loop, struct stream_request *request,
                    int status)
{
    (void)loop;
    (void)status;
    free(request);
}

int echo(struct stream *stream, const char *bytes, size_t length)
{
    // BEGIN allocate
    struct stream_request *request = malloc(sizeof *request + length);
    // END

    if (request == NULL) {
        return -ENOMEM;
    }
    *request = (struct stream_request){.callback = on_sent};
    // BEGIN copy
    bytes = memcpy(request + 1, bytes, length);
    // END

    int error = stream_write(stream, request, bytes, length);

    if (error < 0) {
        free(request);
    }
    return error;
}
