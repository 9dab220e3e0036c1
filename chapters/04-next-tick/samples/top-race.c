#include "sample.h"

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(set_timeout(runtime, say("fn"), 0));
    MUST(set_immediate(runtime, say("fn2")));
}
