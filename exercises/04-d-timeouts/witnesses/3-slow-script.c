#include "sample.h"

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(set_timeout(runtime, say("first"), 100));
    core_block(&runtime->loop.core, 80);
    MUST(set_timeout(runtime, say("second"), 50));
}
