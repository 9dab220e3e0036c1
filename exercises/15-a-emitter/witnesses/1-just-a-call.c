#include "net_sample.h"
#include "sample.h"

void script(struct runtime *runtime, void *context)
{
    struct emitter bell = {.process = &runtime->process};

    (void)context;
    MUST(emitter_on(&bell, "ring", announce("a")));
    MUST(emitter_once(&bell, "ring", announce("b")));
    emitter_emit(&bell, (struct emitter_event){.name = "ring"});
    console_log(runtime, "again");
    emitter_emit(&bell, (struct emitter_event){.name = "ring"});
    emitter_destroy(&bell);
}
