#include "loop.h"

int loop_init(struct loop *loop, struct options options)
{
    core_init(&loop->core, loop, options);
    timers_init(&loop->timers, &loop->core);
    return poller_init(&loop->poller, &loop->core, options.use_poll);
}

void loop_destroy(struct loop *loop)
{
    poller_destroy(&loop->poller);
    timers_destroy(&loop->timers);
}

int loop_run(struct loop *loop)
{
    while (loop->core.alive > 0) {
        loop->core.turn++;
        int error = poller_run(&loop->poller, timers_next_delay(&loop->timers));

        if (error < 0) {
            return error;
        }
        timers_run(&loop->timers);
    }
    return 0;
}
