#include "async.h"
#include "promise_sample.h"

static struct outcome callee_body(struct runtime *runtime, struct frame *frame,
                                  struct outcome awaited)
{
    (void)frame;
    (void)awaited;
    console_log(runtime, "3");
    return returns(UNDEFINED);
}

static const struct async_function callee = {.body = callee_body};

static struct outcome caller_body(struct runtime *runtime, struct frame *frame,
                                  struct outcome awaited)
{
    if (awaited.rejected) {
        return awaited;
    }
    switch (frame->step) {
    case 0:
        console_log(runtime, "1");
        struct promise *called = async_call(&runtime->promises, &callee, NULL);

        return await(frame, 1, promise_value(called));
    default:
        console_log(runtime, "2");
        return returns(UNDEFINED);
    }
}

static const struct async_function caller = {.body = caller_body,
                                             .name = "caller"};

void script(struct runtime *runtime, void *context)
{
    (void)context;
    must_have(async_call(&runtime->promises, &caller, NULL));

    struct promise *ready = promise_new(&runtime->promises);

    console_log(runtime, "4");
    promise_resolve(ready, UNDEFINED);
    then_say(ready, "5");
}
