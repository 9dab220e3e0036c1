#include "sample.h"

/* Built on chapter 4, this sample has only the tick queue to offer. */
#ifndef LOOPBOOK_MICROTASKS_H
#define queue_microtask next_tick
#endif

static void first_microtask(struct runtime *runtime, void *context)
{
    (void)context;
    console_log(runtime, "m1");
    MUST(next_tick(runtime, say("t3")));
    MUST(queue_microtask(runtime, say("m3")));
}

static void first_tick(struct runtime *runtime, void *context)
{
    (void)context;
    console_log(runtime, "t1");
    MUST(queue_microtask(runtime, say("m2")));
    MUST(next_tick(runtime, say("t2")));
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(set_immediate(runtime, say("immediate")));
    MUST(queue_microtask(runtime, (struct task){first_microtask, NULL, "m1"}));
    MUST(next_tick(runtime, (struct task){first_tick, NULL, "t1"}));
    console_log(runtime, "script");
}
