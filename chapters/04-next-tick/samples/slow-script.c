#include "sample.h"

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(set_timeout(runtime, say("timeout"), 0));
    MUST(set_immediate(runtime, say("immediate")));
    core_block(&runtime->loop.core, 5);
}
