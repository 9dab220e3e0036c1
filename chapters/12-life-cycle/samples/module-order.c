#include "sample.h"

static struct outcome top_level(struct runtime *runtime, struct value value,
                                void *context)
{
    (void)value;
    (void)context;
    MUST(next_tick(runtime, say("tick")));
    MUST(queue_microtask(runtime, say("microtask")));
    console_log(runtime, "top level");
    return returns(UNDEFINED);
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(run_module(runtime, (struct handler){top_level, NULL, "module"}));
}
