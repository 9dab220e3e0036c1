#include "sample.h"

static void print_and_tick(struct runtime *runtime, void *label)
{
    print_label(runtime, label);
    MUST(next_tick(runtime, say("tick")));
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(set_timeout(runtime, (struct task){print_and_tick, "a", "a"}, 10));
    MUST(set_timeout(runtime, say("b"), 10));
}
