#include "exercise.h"

static struct outcome retry_body(struct runtime *runtime, struct frame *frame,
                                 struct outcome awaited)
{
    struct retry_locals *my = frame->locals;

    /* TODO: this makes only one attempt. */
    return returns(promise_value(my->attempt(runtime, my->context)));
}

const struct async_function retry = {
    .body = retry_body, .locals_size = sizeof(struct retry_locals)};
