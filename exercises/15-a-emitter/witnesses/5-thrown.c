#include "net_sample.h"
#include "sample.h"

static void crack(struct runtime *runtime, const struct emitter_event *event,
                  void *bell)
{
    (void)runtime;
    (void)event;
    emitter_emit(
        bell, (struct emitter_event){.name = "error",
                                     .value = error_value("Error: cracked")});
}

void script(struct runtime *runtime, void *context)
{
    struct emitter bell = {.process = &runtime->process};

    (void)context;
    process_on(runtime, ON_UNCAUGHT_EXCEPTION, say("uncaught"));
    MUST(emitter_on(&bell, "ring", (struct emitter_listener){crack, &bell}));
    MUST(emitter_on(&bell, "ring", announce("later")));
    emitter_emit(&bell, (struct emitter_event){.name = "ring"});
    emitter_destroy(&bell);
}
