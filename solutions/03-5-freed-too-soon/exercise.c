#include "exercise.h"

/* Why: close callbacks run newest first, so the deadline's came first and freed
 * the heartbeat's request while the loop still held it. No fixed choice is
 * right for both orders. Counting is: whichever callback brings the count to
 * zero is the last, and nothing can touch the session after it. */

// BEGIN callbacks
static void forget_one_handle(struct session *session)
{
    if (--session->open_handles == 0) {
        session_release(session);
    }
}

static void on_heartbeat_closed(struct loop *loop, struct closing *closing)
{
    (void)loop;
    forget_one_handle(closing->context);
}

static void on_deadline_closed(struct loop *loop, struct closing *closing)
{
    (void)loop;
    forget_one_handle(closing->context);
}
// END

int session_close_heartbeat(struct loop *loop, struct session *session)
{
    session->heartbeat_closing =
        (struct closing){.callback = on_heartbeat_closed, .context = session};
    return close_timer(&loop->closings, &loop->timers, &session->heartbeat,
                       &session->heartbeat_closing);
}

int session_close_deadline(struct loop *loop, struct session *session)
{
    session->deadline_closing =
        (struct closing){.callback = on_deadline_closed, .context = session};
    return close_timer(&loop->closings, &loop->timers, &session->deadline,
                       &session->deadline_closing);
}
