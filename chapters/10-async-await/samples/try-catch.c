#include "async.h"
#include "promise_sample.h"

static struct outcome fetch_price_body(struct runtime *runtime,
                                       struct frame *frame,
                                       struct outcome awaited)
{
    if (frame->step == 0) {
        struct promise *price = promise_rejected(
            &runtime->promises, text_value("the shop is shut"));

        return await(frame, 1, promise_value(price));
    }
    if (awaited.rejected) {
        console_log(runtime, "caught: %s", awaited.value.text);
    } else {
        console_log(runtime, "price: %s", awaited.value.text);
    }
    return returns(UNDEFINED);
}

void script(struct runtime *runtime, void *context)
{
    static const struct async_function fetch_price = {.body = fetch_price_body,
                                                      .name = "fetchPrice"};

    (void)context;
    must_have(async_call(&runtime->promises, &fetch_price, NULL));
    console_log(runtime, "script ends");
}
