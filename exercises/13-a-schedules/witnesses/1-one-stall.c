#include "last_order.h"
#include "sample.h"

static void race(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(set_timeout(runtime, say("timeout"), 1));
    MUST(set_immediate(runtime, say("immediate")));
}

void script(struct runtime *runtime, void *context)
{
    print_last_order(runtime, (struct task){race, context, "race"});
}
