#include "loop.h"

/* A limit, so that a callback which always writes again cannot hog a turn. */
enum {
    PENDING_ROUNDS = 8
};

int loop_init(struct loop *loop, struct options options)
{
    loop->polls = 0;
    loop->stop_requested = false;
    core_init(&loop->core, loop, options);
    timers_init(&loop->timers, &loop->core);
    hooks_init(&loop->idle, &loop->core, "idle");
    hooks_init(&loop->prepare, &loop->core, "prepare");
    hooks_init(&loop->check, &loop->core, "check");
    closings_init(&loop->closings, &loop->core);
    pending_queue_init(&loop->pending, &loop->core);
    loop->streams = (struct streams){&loop->core, &loop->timers, &loop->poller,
                                     &loop->pending, &loop->closings};
    return poller_init(&loop->poller, &loop->core, options.use_poll);
}

void loop_destroy(struct loop *loop)
{
    poller_destroy(&loop->poller);
    timers_destroy(&loop->timers);
}

static bool has_pending(const struct loop *loop)
{
    return !list_is_empty(&loop->pending.list);
}

bool loop_is_alive(const struct loop *loop)
{
    return loop->core.alive > 0 || has_pending(loop) ||
           loop->closings.newest != NULL;
}

/** Poll may wait only if there is something to wait for and nothing to do. */
static int poll_timeout(const struct loop *loop)
{
    if (loop->stop_requested || loop->core.alive == 0 || has_pending(loop) ||
        !list_is_empty(&loop->idle.list) || loop->closings.newest != NULL) {
        return 0;
    }
    return timers_next_delay(&loop->timers);
}

static int run_turn(struct loop *loop, enum run_mode mode)
{
    /* Noted first: an idle hook that runs and stops itself still counts. */
    bool can_sleep = !has_pending(loop) && list_is_empty(&loop->idle.list);
    bool may_wait = mode == RUN_DEFAULT || (mode == RUN_ONCE && can_sleep);

    loop->core.turn++;
    pending_queue_run(&loop->pending);
    hooks_run(&loop->idle);
    hooks_run(&loop->prepare);

    int timeout = may_wait ? poll_timeout(loop) : 0;

    loop->polls++;
    int error = poller_run(&loop->poller, timeout);

    for (int round = 0; round < PENDING_ROUNDS && has_pending(loop); round++) {
        pending_queue_run(&loop->pending);
    }
    hooks_run(&loop->check);
    closings_run(&loop->closings);
    timers_run(&loop->timers);
    return error;
}

int loop_run_mode(struct loop *loop, enum run_mode mode)
{
    bool alive = loop_is_alive(loop);
    int error = 0;

    if (!alive) {
        core_update_time(&loop->core, READ_BY_LOOP);
    } else if (mode == RUN_DEFAULT && !loop->stop_requested) {
        timers_run(&loop->timers);
    }
    while (alive && !loop->stop_requested && error == 0) {
        error = run_turn(loop, mode);
        alive = loop_is_alive(loop);
        if (mode != RUN_DEFAULT) {
            break;
        }
    }
    /* A store dirties its cache line even if the value stays the same. */
    if (loop->stop_requested) {
        loop->stop_requested = false;
    }
    core_enter(&loop->core, "script");
    return error < 0 ? error : alive;
}

int loop_run(struct loop *loop)
{
    return loop_run_mode(loop, RUN_DEFAULT);
}

void loop_stop(struct loop *loop)
{
    loop->stop_requested = true;
}
