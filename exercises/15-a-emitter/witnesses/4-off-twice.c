#include "net_sample.h"
#include "sample.h"

static char twin[] = "twin";

static void remove_both(struct runtime *runtime,
                        const struct emitter_event *event, void *bell)
{
    (void)runtime;
    emitter_off(bell, event->name, announce(twin));
    emitter_off(bell, event->name, announce(twin));
}

void script(struct runtime *runtime, void *context)
{
    struct emitter bell = {.process = &runtime->process};

    (void)context;
    MUST(emitter_once(&bell, "ring",
                      (struct emitter_listener){remove_both, &bell}));
    MUST(emitter_on(&bell, "ring", announce(twin)));
    MUST(emitter_on(&bell, "ring", announce(twin)));
    emitter_emit(&bell, (struct emitter_event){.name = "ring"});
    console_log(runtime, "again");
    emitter_emit(&bell, (struct emitter_event){.name = "ring"});
    emitter_destroy(&bell);
}
