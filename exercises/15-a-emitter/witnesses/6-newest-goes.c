#include "net_sample.h"
#include "sample.h"

void script(struct runtime *runtime, void *context)
{
    static char a[] = "a";
    struct emitter bell = {.process = &runtime->process};

    (void)context;
    MUST(emitter_on(&bell, "ring", announce(a)));
    MUST(emitter_on(&bell, "ring", announce("b")));
    MUST(emitter_on(&bell, "ring", announce(a)));
    emitter_off(&bell, "ring", announce(a));
    emitter_emit(&bell, (struct emitter_event){.name = "ring"});
    emitter_destroy(&bell);
}
