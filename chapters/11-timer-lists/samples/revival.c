#include "sample.h"

static struct timeout first, cleared;

static void revive(struct runtime *runtime, void *label)
{
    print_label(runtime, label);
    MUST(timeout_refresh(&runtime->timeouts, &first));
    MUST(timeout_refresh(&runtime->timeouts, &cleared));
}

void script(struct runtime *runtime, void *context)
{
    struct timeouts *timeouts = &runtime->timeouts;

    (void)context;
    first = cleared = (struct timeout){0};
    MUST(timeout_start(timeouts, &first, say("first"), 10));
    MUST(timeout_start(timeouts, &cleared, say("cleared"), 10));
    MUST(set_timeout(runtime, say("second"), 10));
    MUST(timeout_refresh(timeouts, &first));
    timeout_clear(timeouts, &cleared);
    MUST(set_timeout(runtime, (struct task){revive, "reviver", "reviver"}, 60));
}
