#include "sample.h"

void script(struct runtime *runtime, void *context)
{
    static struct timeout early, late;
    struct timeouts *timeouts = &runtime->timeouts;

    (void)context;
    early = late = (struct timeout){0};
    MUST(timeout_start(timeouts, &early, say("early"), 10));
    timeout_set_ref(timeouts, &early, false);
    MUST(timeout_start(timeouts, &late, say("late"), 500));
    timeout_set_ref(timeouts, &late, false);
    MUST(set_timeout(runtime, say("driver"), 50));
}
