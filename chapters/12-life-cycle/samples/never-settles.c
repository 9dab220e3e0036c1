#include "async.h"
#include "promise_sample.h"

static struct outcome body(struct runtime *runtime, struct frame *frame,
                           struct outcome awaited)
{
    if (frame->step == 0) {
        console_log(runtime, "waiting");
        return await(frame, 1, promise_value(promise_new(&runtime->promises)));
    }
    console_log(runtime, "never");
    return awaited;
}

static struct outcome top_level(struct runtime *runtime, struct value value,
                                void *context)
{
    static const struct async_function function = {.body = body};

    (void)value;
    (void)context;
    return returns(
        promise_value(async_call(&runtime->promises, &function, NULL)));
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(run_module(runtime, (struct handler){top_level, NULL, "module"}));
}
