#include "sample.h"

static void leave(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(next_tick(runtime, say("tick")));
    MUST(queue_microtask(runtime, say("microtask")));
    process_exit(runtime, 3);
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    process_on(runtime, ON_BEFORE_EXIT, say("beforeExit"));
    process_on(runtime, ON_EXIT, say("exit"));
    MUST(set_immediate(runtime, (struct task){leave, NULL, "leave"}));
    MUST(set_immediate(runtime, say("next immediate")));
}
