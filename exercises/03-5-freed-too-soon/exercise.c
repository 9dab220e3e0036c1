#include "exercise.h"

static void on_heartbeat_closed(struct loop *loop, struct closing *closing)
{
    (void)loop;
    (void)closing;
}

static void on_deadline_closed(struct loop *loop, struct closing *closing)
{
    (void)loop;
    session_release(closing->context);
}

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
