#include "sample.h"

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(set_timeout(runtime, say("A"), 10));
    MUST(set_timeout(runtime, say("B"), 15));
    core_block(&runtime->loop.core, 50);
    MUST(set_timeout(runtime, say("C"), 10));
    core_block(&runtime->loop.core, 50);
}
