#include "net_sample.h"
#include "sample.h"

static void ring_again(struct runtime *runtime,
                       const struct emitter_event *event, void *bell)
{
    console_log(runtime, "%zu listening", emitter_count(bell, event->name));
    emitter_emit(bell, *event);
}

void script(struct runtime *runtime, void *context)
{
    struct emitter bell = {.process = &runtime->process};

    (void)context;
    MUST(emitter_once(&bell, "ring",
                      (struct emitter_listener){ring_again, &bell}));
    MUST(emitter_once(&bell, "ring", announce("second")));
    emitter_emit(&bell, (struct emitter_event){.name = "ring"});
    emitter_destroy(&bell);
}
