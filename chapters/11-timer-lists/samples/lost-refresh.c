#include "sample.h"

static struct timeout second;

static void refresh(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(timeout_refresh(&runtime->timeouts, &second));
    console_log(runtime, "refreshed");
}

static void first(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(next_tick(runtime, (struct task){refresh, NULL, "refresh"}));
    MUST(set_immediate(runtime, say("immediate")));
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    second = (struct timeout){0};
    MUST(set_timeout(runtime, (struct task){first, NULL, "first"}, 30));
    MUST(timeout_start(&runtime->timeouts, &second, say("second"), 30));
    core_block(&runtime->loop.core, 40);
}
