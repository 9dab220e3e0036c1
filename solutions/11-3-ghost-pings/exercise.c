#include "exercise.h"

#include <stdlib.h>

/* Why: hearing from the peer must put back the timeout that measures silence,
 * not the pings. And the lists are intrusive, so freeing a session whose
 * timeouts are waiting leaves links to freed memory in them. JavaScript has the
 * same bug in a quieter form: the forgotten interval keeps the session, and the
 * process, alive for ever. Clear both, since either may be waiting. */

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
    // BEGIN heard
    return timeout_refresh(&runtime->timeouts, &session->silence);
    // END
}

void session_close(struct runtime *runtime, struct session *session)
{
    // BEGIN close
    timeout_clear(&runtime->timeouts, &session->pings);
    timeout_clear(&runtime->timeouts, &session->silence);
    // END
    free(session);
}
