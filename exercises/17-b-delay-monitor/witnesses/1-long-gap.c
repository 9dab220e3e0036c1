#include "delay_monitor.h"
#include "sample.h"

static struct delay_monitor monitor;

static void diagnose(struct runtime *runtime, void *context)
{
    (void)context;
    console_log(runtime, monitor.gaps.max > 90 ? "blocked" : "healthy");
}

static void block(struct runtime *runtime, void *context)
{
    core_block(&runtime->loop.core, 100);
    MUST(
        set_timeout(runtime, (struct task){diagnose, context, "diagnose"}, 30));
}

void script(struct runtime *runtime, void *context)
{
    MUST(delay_monitor_start(&monitor, &runtime->loop.timers, 10));
    MUST(set_timeout(runtime, (struct task){block, context, "block"}, 30));
}
