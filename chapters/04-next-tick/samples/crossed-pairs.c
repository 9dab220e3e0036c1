#include "sample.h"

static void first_immediate(struct runtime *runtime, void *context)
{
    (void)context;
    console_log(runtime, "setImmediate1");
    MUST(set_timeout(runtime, say("setTimeout1"), 0));
}

static void first_timer(struct runtime *runtime, void *context)
{
    (void)context;
    console_log(runtime, "setTimeout2");
    MUST(set_immediate(runtime, say("setImmediate2")));
}

static void outer(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(set_immediate(runtime,
                       (struct task){first_immediate, NULL, "setImmediate1"}));
    MUST(set_timeout(runtime, (struct task){first_timer, NULL, "setTimeout2"},
                     0));
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(set_timeout(runtime, (struct task){outer, NULL, "outer"}, 1000));
}
