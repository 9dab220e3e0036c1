#include "loop.h"

int loop_init(struct loop *loop, struct options options)
{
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

bool loop_is_alive(const struct loop *loop)
{
    return loop->core.alive > 0 || loop->closings.newest != NULL;
}

/** Poll may wait only if there is something to wait for and nothing to do. */
static int poll_timeout(const struct loop *loop)
{
    if (loop->core.alive == 0 || !list_is_empty(&loop->idle.list) ||
        loop->closings.newest != NULL) {
        return 0;
    }
    return timers_next_delay(&loop->timers);
}

static int run_turn(struct loop *loop)
{
    loop->core.turn++;
    hooks_run(&loop->idle);
    hooks_run(&loop->prepare);

    int error = poller_run(&loop->poller, poll_timeout(loop));

    hooks_run(&loop->check);
    closings_run(&loop->closings);
    timers_run(&loop->timers);
    return error;
}

int loop_run(struct loop *loop)
{
    bool alive = loop_is_alive(loop);
    int error = 0;

    if (alive) {
        timers_run(&loop->timers);
    }
    while (alive && error == 0) {
        error = run_turn(loop);
        alive = loop_is_alive(loop);
    }
    return error;
}
