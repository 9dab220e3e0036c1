#include "loop.h"

int loop_init(struct loop *loop, struct options options)
{
    core_init(&loop->core, loop, options);
    timers_init(&loop->timers, &loop->core);
    return 0;
}

void loop_destroy(struct loop *loop)
{
    timers_destroy(&loop->timers);
}

static void sleep_until_next_timer(struct loop *loop)
{
    int delay = timers_next_delay(&loop->timers);

    core_enter(&loop->core, "poll");
    TRACE(&loop->core, .kind = TRACE_WAIT, .timeout = delay);
    core_block(&loop->core, (uint64_t)delay);
}

int loop_run(struct loop *loop)
{
    while (loop->core.alive > 0) {
        loop->core.turn++;
        sleep_until_next_timer(loop);
        timers_run(&loop->timers);
    }
    return 0;
}
