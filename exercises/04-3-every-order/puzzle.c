#include "sample.h"

static void on_timeout(struct runtime *runtime, void *context)
{
    (void)context;
    console_log(runtime, "T");
    MUST(next_tick(runtime, say("tick")));
}

static void on_immediate(struct runtime *runtime, void *context)
{
    (void)context;
    console_log(runtime, "A");
    MUST(set_immediate(runtime, say("C")));
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(set_timeout(runtime, (struct task){on_timeout, NULL, "T"}, 0));
    MUST(set_immediate(runtime, (struct task){on_immediate, NULL, "A"}));
    MUST(set_immediate(runtime, say("B")));
}
