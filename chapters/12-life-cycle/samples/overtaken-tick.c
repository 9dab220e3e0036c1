#include "sample.h"

static void fail(struct runtime *runtime, void *context)
{
    (void)context;
    throw_error(runtime, error_value("Error: boom"));
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    process_on(runtime, ON_UNCAUGHT_EXCEPTION, say("caught"));
    MUST(set_timeout(runtime, say("timeout"), 0));
    MUST(next_tick(runtime, (struct task){fail, NULL, "fail"}));
    MUST(next_tick(runtime, say("tick")));
    MUST(queue_microtask(runtime, say("microtask")));
    core_block(&runtime->loop.core, 5);
}
