#include "exercise.h"
#include "async.h"

struct downloads {
    struct promise *first;
    struct promise *second;
};

static struct outcome body(struct runtime *runtime, struct frame *frame,
                           struct outcome awaited)
{
    const struct downloads *downloads = frame->locals;

    if (awaited.rejected) {
        show(runtime, "sorry: ", awaited.value);
        return returns(UNDEFINED);
    }
    switch (frame->step) {
    case 0:
        return await(frame, 1, promise_value(downloads->first));
    case 1:
        show(runtime, "", awaited.value);
        return await(frame, 2, promise_value(downloads->second));
    default:
        show(runtime, "", awaited.value);
        return returns(UNDEFINED);
    }
}

static void finalize(void *locals)
{
    promise_release(((struct downloads *)locals)->second);
}

struct promise *show_both(struct runtime *runtime, struct promise *first,
                          struct promise *second)
{
    static const struct async_function function = {
        .body = body,
        .locals_size = sizeof(struct downloads),
        .finalize = finalize,
    };
    struct downloads downloads = {first, second};
    struct promise *result =
        async_call(&runtime->promises, &function, &downloads);

    if (result != NULL) {
        promise_keep(second); /* It is needed after an await. */
    }
    return result;
}
