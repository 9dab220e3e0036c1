#include "promise_sample.h"

static struct promise *callee(struct runtime *runtime)
{
    console_log(runtime, "3");
    return promise_resolved(&runtime->promises, UNDEFINED);
}

static struct promise *caller(struct runtime *runtime)
{
    struct promise *awaited = promise_new(&runtime->promises);

    console_log(runtime, "1");
    promise_resolve(awaited, promise_value(callee(runtime)));
    return then_say(awaited, "2");
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    caller(runtime);
    console_log(runtime, "4");
    then_say(promise_resolved(&runtime->promises, UNDEFINED), "5");
}
