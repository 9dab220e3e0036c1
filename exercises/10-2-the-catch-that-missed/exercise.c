#include "exercise.h"

static struct outcome download_body(struct runtime *runtime,
                                    struct frame *frame, struct outcome awaited)
{
    if (awaited.rejected) { /* catch */
        return returns(promise_value(fetch_from(runtime, "mirror")));
    }
    return returns(promise_value(fetch_from(runtime, "main")));
}

const struct async_function download = {.body = download_body};
