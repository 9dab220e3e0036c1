#include "sample.h"

static void spin(struct runtime *runtime, void *context)
{
    int *rounds = context;

    core_block(&runtime->loop.core, 1);
    if (++*rounds < 200) {
        MUST(queue_microtask(runtime, (struct task){spin, rounds, "spin"}));
    } else {
        console_log(runtime, "200 ms of microtasks are over");
    }
}

void script(struct runtime *runtime, void *context)
{
    static int rounds;

    (void)context;
    rounds = 0;
    MUST(set_timeout(runtime, say("the 1 ms timer"), 1));
    spin(runtime, &rounds);
}
