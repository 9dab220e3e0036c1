#include "sample.h"

static void first(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(next_tick(runtime, say("tick")));
    throw_error(runtime, error_value("Error: boom"));
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    process_on(runtime, ON_UNCAUGHT_EXCEPTION, say("caught"));
    MUST(set_immediate(runtime, (struct task){first, NULL, "first"}));
    MUST(set_immediate(runtime, say("second")));
    MUST(set_immediate(runtime, say("third")));
}
