#include "loop.h"

int loop_init(struct loop *loop, struct options options)
{
    *loop = (struct loop){0};
    core_init(&loop->core, loop, options);
    timers_init(&loop->timers, &loop->core);
    hooks_init(&loop->idle, &loop->core, "idle");
    hooks_init(&loop->prepare, &loop->core, "prepare");
    hooks_init(&loop->check, &loop->core, "check");
    closings_init(&loop->closings, &loop->core);
    return poller_init(&loop->poller, &loop->core, options.use_poll);
}

void loop_destroy(struct loop *loop)
{
    poller_destroy(&loop->poller);
    timers_destroy(&loop->timers);
}
