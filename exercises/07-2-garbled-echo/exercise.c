#include "exercise.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void on_sent(struct loop *loop, struct stream_request *request,
                    int status)
{
    (void)loop;
    (void)status;
    free(request);
}

int echo(struct stream *stream, const char *bytes, size_t length)
{
    struct stream_request *request = malloc(sizeof *request);

    if (request == NULL) {
        return -ENOMEM;
    }
    *request = (struct stream_request){.callback = on_sent};

    int error = stream_write(stream, request, bytes, length);

    if (error < 0) {
        free(request);
    }
    return error;
}
