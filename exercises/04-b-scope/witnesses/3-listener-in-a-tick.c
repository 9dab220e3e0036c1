#include "sample.h"

static void ring(struct runtime *runtime, void *label)
{
    scope_call(&runtime->scope, "listeners", say("listener"));
    print_label(runtime, label);
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(next_tick(runtime, (struct task){ring, "first", "first"}));
    MUST(next_tick(runtime, say("second")));
}
