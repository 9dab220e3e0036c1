#include "sample.h"

static void outer(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(set_timeout(runtime, say("fn"), 0));
    MUST(set_immediate(runtime, say("fn2")));
    MUST(next_tick(runtime, say("fn3")));
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(set_timeout(runtime, (struct task){outer, NULL, "outer"}, 1000));
}
