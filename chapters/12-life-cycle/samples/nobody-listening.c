#include "promise_sample.h"

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(set_timeout(runtime, say("timeout"), 0));
    must_have(promise_rejected(&runtime->promises, error_value("Error: boom")));
    MUST(queue_microtask(runtime, say("microtask")));
    console_log(runtime, "script");
}
