#include "sample.h"

static void inner(struct runtime *runtime, void *context)
{
    (void)context;
    console_log(runtime, "fn");
    MUST(next_tick(runtime, say("fn4")));
}

static void outer(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(set_timeout(runtime, (struct task){inner, NULL, "inner"}, 0));
    MUST(set_immediate(runtime, say("fn2")));
    MUST(next_tick(runtime, say("fn3")));
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(set_timeout(runtime, (struct task){outer, NULL, "outer"}, 1000));
}
