/*
 * Your turn, which runs each phase once. README.md, beside this file, has the
 * rules.
 */
#include "turn.h"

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

int loop_run_turn(struct loop *loop, enum run_mode mode)
{
    /* TODO: this is chapter 3's turn, which is never in a hurry. */
    loop->core.turn++;
    hooks_run(&loop->idle);
    hooks_run(&loop->prepare);

    int error = poller_run(&loop->poller, poll_timeout(loop));

    hooks_run(&loop->check);
    closings_run(&loop->closings);
    timers_run(&loop->timers);
    return error;
}
