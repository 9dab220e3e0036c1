#include "async.h"
#include "metronome.h"

struct ending {
    struct outcome outcome;
    bool await_first;
};

static struct outcome body(struct runtime *runtime, struct frame *frame,
                           struct outcome awaited)
{
    const struct ending *ending = frame->locals;

    (void)runtime;
    if (frame->step == 1) {
        return awaited;
    }
    return ending->await_first ? await(frame, 1, ending->outcome.value)
                               : ending->outcome;
}

static struct promise *call(struct runtime *runtime, struct outcome outcome,
                            bool await_first)
{
    static const struct async_function function = {
        .body = body, .locals_size = sizeof(struct ending)};

    return async_call(&runtime->promises, &function,
                      &(struct ending){outcome, await_first});
}

void script(struct runtime *runtime, void *context)
{
    static struct thenable at_once = {.then = answer_at_once};
    struct outcome value = returns(number_value(1));
    struct outcome thenable = returns(thenable_value(&at_once));
    struct outcome promise =
        returns(promise_value(promise_resolved(&runtime->promises, UNDEFINED)));

    (void)context;
    start_metronome(runtime);
    watch("return value", call(runtime, value, false));
    watch("throw", call(runtime, throws(error_value("Error: no")), false));
    watch("return thenable", call(runtime, thenable, false));
    watch("return promise", call(runtime, promise, false));
    watch("return await value", call(runtime, value, true));
    watch("return await thenable", call(runtime, thenable, true));
    watch("return await promise", call(runtime, promise, true));
}
