#include "net_sample.h"
#include "sample.h"

static char old[] = "old";

static void swap(struct runtime *runtime, const struct emitter_event *event,
                 void *bell)
{
    (void)runtime;
    emitter_off(bell, event->name, announce(old));
    MUST(emitter_on(bell, event->name, announce("new")));
}

void script(struct runtime *runtime, void *context)
{
    struct emitter bell = {.process = &runtime->process};

    (void)context;
    MUST(emitter_once(&bell, "ring", (struct emitter_listener){swap, &bell}));
    MUST(emitter_on(&bell, "ring", announce(old)));
    emitter_emit(&bell, (struct emitter_event){.name = "ring"});
    console_log(runtime, "again");
    emitter_emit(&bell, (struct emitter_event){.name = "ring"});
    emitter_destroy(&bell);
}
