#include "sample.h"

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(set_timeout(runtime, say("one"), 1));
    MUST(set_timeout(runtime, say("zero"), 0));
}
