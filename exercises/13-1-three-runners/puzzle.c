#include "sample.h"

static void hare(struct runtime *runtime, void *context)
{
    (void)context;
    console_log(runtime, "hare");
    MUST(set_immediate(runtime, say("fox")));
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(set_timeout(runtime, say("ox"), 2));
    MUST(set_timeout(runtime, (struct task){hare, NULL, "hare"}, 1));
}
