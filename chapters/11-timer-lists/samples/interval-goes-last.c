#include "sample.h"

static struct timeout interval;
static int beats;

static void beat(struct runtime *runtime, void *context)
{
    (void)context;
    console_log(runtime, "beat %d", ++beats);
    if (beats == 1) {
        MUST(set_timeout(runtime, say("timeout"), 20));
    } else {
        timeout_clear(&runtime->timeouts, &interval);
    }
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    beats = 0;
    interval = (struct timeout){0};
    MUST(interval_start(&runtime->timeouts, &interval,
                        (struct task){beat, NULL, "beat"}, 20));
}
