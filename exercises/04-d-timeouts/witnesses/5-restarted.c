#include "sample.h"

void script(struct runtime *runtime, void *context)
{
    static struct timeout a;

    (void)context;
    MUST(timeout_start(&runtime->timeouts, &a, say("a"), 100));
    MUST(set_timeout(runtime, say("b"), 100));
    MUST(timeout_start(&runtime->timeouts, &a, say("a"), 100));
}
