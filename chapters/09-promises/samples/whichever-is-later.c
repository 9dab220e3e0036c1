#include "promise_sample.h"

void script(struct runtime *runtime, void *context)
{
    struct promise *promise = promise_new(&runtime->promises);

    (void)context;
    then_say(promise, "attached early");
    MUST(queue_microtask(runtime, say("first microtask")));
    promise_resolve(promise, UNDEFINED);
    MUST(queue_microtask(runtime, say("second microtask")));
    then_say(promise, "attached late");
}
