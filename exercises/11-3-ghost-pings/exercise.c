#include "exercise.h"

#include <stdlib.h>

struct session {
    struct timeout pings;
    struct timeout silence;
};

static void ping(struct runtime *runtime, void *session)
{
    (void)session;
    report(runtime, "ping");
}

static void hang_up(struct runtime *runtime, void *session)
{
    report(runtime, "hang up");
    session_close(runtime, session);
}

struct session *session_open(struct runtime *runtime)
{
    struct timeouts *timeouts = &runtime->timeouts;
    struct session *session = calloc(1, sizeof *session);

    if (session == NULL) {
        return NULL;
    }
    struct task on_beat = {ping, session, "ping"};
    struct task on_silence = {hang_up, session, "hang up"};

    if (interval_start(timeouts, &session->pings, on_beat, 30) < 0 ||
        timeout_start(timeouts, &session->silence, on_silence, 100) < 0) {
        session_close(runtime, session);
        return NULL;
    }
    return session;
}

int session_heard(struct runtime *runtime, struct session *session)
{
    return timeout_refresh(&runtime->timeouts, &session->pings);
}

void session_close(struct runtime *runtime, struct session *session)
{
    timeout_clear(&runtime->timeouts, &session->silence);
    free(session);
}
