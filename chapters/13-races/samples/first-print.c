#include "sample.h"

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(set_timeout(runtime, say("timer"), 5));
    console_log(runtime, "script");
    MUST(set_immediate(runtime, say("immediate")));
}
