#include "exercise.h"

/* Why: `return promise` finishes the body. The call's promise adopts the one
 * returned, and a later rejection passes from one to the other without the
 * body ever hearing of it. `return await promise` keeps the frame, so there is
 * somewhere for the rejection to be caught.
 *
 * The mirror is outside the `try`, so there a plain return is just right. */

static struct outcome download_body(struct runtime *runtime,
                                    struct frame *frame, struct outcome awaited)
{
    // BEGIN body
    if (frame->step == 0) {
        return await(frame, 1, promise_value(fetch_from(runtime, "main")));
    }
    if (awaited.rejected) { /* catch */
        return returns(promise_value(fetch_from(runtime, "mirror")));
    }
    return awaited;
    // END
}

const struct async_function download = {.body = download_body};
