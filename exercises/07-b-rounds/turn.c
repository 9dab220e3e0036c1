/*
 * A turn runs each phase once, in a fixed order.
 *
 * TODO: this one leaves out the pending queue.
 */
#include "turn.h"

/* A limit, so that a callback which always writes again cannot hog a turn. */
enum {
    PENDING_ROUNDS = 8
};

static bool has_pending(const struct loop *loop)
{
    return !list_is_empty(&loop->pending.list);
}

bool loop_is_alive(const struct loop *loop)
{
    return loop->core.alive > 0 || loop->closings.newest != NULL;
}

/** Poll may wait only if there is something to wait for and nothing to do. */
static int poll_timeout(const struct loop *loop)
{
    if (loop->stop_requested || loop->core.alive == 0 ||
        !list_is_empty(&loop->idle.list) || loop->closings.newest != NULL) {
        return 0;
    }
    return timers_next_delay(&loop->timers);
}

int loop_run_turn(struct loop *loop, enum run_mode mode)
{
    /* Noted first: an idle hook that runs and stops itself still counts. */
    bool can_sleep = list_is_empty(&loop->idle.list);
    bool may_wait = mode == RUN_DEFAULT || (mode == RUN_ONCE && can_sleep);

    loop->core.turn++;
    hooks_run(&loop->idle);
    hooks_run(&loop->prepare);

    int timeout = may_wait ? poll_timeout(loop) : 0;

    loop->polls++;
    int error = poller_run(&loop->poller, timeout);

    hooks_run(&loop->check);
    closings_run(&loop->closings);
    timers_run(&loop->timers);
    return error;
}
