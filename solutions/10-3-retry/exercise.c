#include "exercise.h"

/* Why: each await ends one stretch and begins another. The end of the loop
 * and the start of the function both lead to the attempt, so they share the
 * last line. The `try` has become a test of `awaited`, at the one step that
 * was inside it. Whatever changes is changed in the frame, since a C variable
 * would be forgotten at the next await. */

static struct outcome retry_body(struct runtime *runtime, struct frame *frame,
                                 struct outcome awaited)
{
    struct retry_locals *my = frame->locals;

    // BEGIN body
    if (frame->step == 1) { /* After an attempt. */
        if (!awaited.rejected || --my->tries == 0) {
            return awaited;
        }
        return await(frame, 2, promise_value(sleep_for(runtime, my->pause)));
    }
    if (frame->step == 2) { /* After a pause. */
        my->pause *= 2;
    }
    return await(frame, 1, promise_value(my->attempt(runtime, my->context)));
    // END
}

const struct async_function retry = {
    .body = retry_body, .locals_size = sizeof(struct retry_locals)};
