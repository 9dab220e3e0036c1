#include "exercise.h"

#include <errno.h>

/* Why: the winner of the race must stop the loser, and a watcher must also stop
 * itself, or it would be called for as long as the data stays unread. Stopping
 * what is not active does nothing, so one function can serve both outcomes.
 *
 * `done` comes last, because after it the wait may be gone, or may be a new
 * wait that we must not stop. And a start that fails half way undoes its first
 * half: the caller, told of an error, is free to throw the wait away. */

// BEGIN finish
static void finish(struct loop *loop, struct wait *wait, int result)
{
    watcher_stop(&loop->poller, &wait->watcher);
    timer_stop(&loop->timers, &wait->timer);
    wait->done(loop, wait, result);
}
// END

// BEGIN callbacks
static void on_ready(struct loop *loop, struct watcher *watcher, int ready)
{
    finish(loop, watcher->context, ready < 0 ? ready : 0);
}

static void on_time_up(struct loop *loop, struct timer *timer)
{
    finish(loop, timer->context, -ETIMEDOUT);
}
// END

int wait_readable(struct loop *loop, struct wait *wait, int fd, uint64_t limit)
{
    // BEGIN start
    wait->watcher =
        (struct watcher){.callback = on_ready, .context = wait, .fd = fd};
    wait->timer = (struct timer){.callback = on_time_up, .context = wait};

    int error = watcher_start(&loop->poller, &wait->watcher, READABLE);

    if (error == 0) {
        error = timer_start(&loop->timers, &wait->timer, limit);
    }
    if (error < 0) {
        watcher_stop(&loop->poller, &wait->watcher);
    }
    return error;
    // END
}
