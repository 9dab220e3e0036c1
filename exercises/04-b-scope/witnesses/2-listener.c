#include "sample.h"

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(next_tick(runtime, say("tick")));
    scope_call(&runtime->scope, "listeners", say("listener"));
    console_log(runtime, "script");
}
