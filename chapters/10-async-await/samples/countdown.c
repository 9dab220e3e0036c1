#include "async.h"
#include "sleep.h"

struct countdown_locals {
    const char *name;
    int left;
};

static struct outcome countdown_body(struct runtime *runtime,
                                     struct frame *frame,
                                     struct outcome awaited)
{
    struct countdown_locals *my = frame->locals;

    if (awaited.rejected) {
        return awaited;
    }
    if (frame->step == 1) {
        my->left--;
    }
    if (my->left > 0) {
        console_log(runtime, "%s %d", my->name, my->left);
        return await(frame, 1, promise_value(sleep_for(runtime, 10)));
    }
    console_log(runtime, "%s lift-off", my->name);
    return returns(UNDEFINED);
}

static const struct async_function countdown = {
    .body = countdown_body,
    .name = "countdown",
    .locals_size = sizeof(struct countdown_locals),
};

void script(struct runtime *runtime, void *context)
{
    struct countdown_locals red = {"red", 2};
    struct countdown_locals blue = {"blue", 1};

    (void)context;
    must_have(async_call(&runtime->promises, &countdown, &red));
    must_have(async_call(&runtime->promises, &countdown, &blue));
}
