#include "sample.h"

static void slow(struct runtime *runtime, void *label)
{
    print_label(runtime, label);
    MUST(set_immediate(runtime, say("immediate")));
    core_block(&runtime->loop.core, 80);
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(set_timeout(runtime, (struct task){slow, "slow", "slow"}, 10));
    MUST(set_timeout(runtime, say("overtaken"), 60));
}
