#include "checker.h"
#include "exercise.h"

#include <stdlib.h>

typedef int closer(struct loop *loop, struct session *session);

static struct loop loop;
static int closes_asked;

void session_release(struct session *session)
{
    expect(closes_asked == 2, "a release after both timers are closed",
           "a release while one is still open");
    expect_text(loop.core.phase, "close");
    note("released");
    free(session);
}

static void close_both(closer *first, closer *second, bool run_between)
{
    struct session *session = calloc(1, sizeof *session);

    expect(session != NULL, "memory for a session", "none");
    session->open_handles = 2;
    OK(loop_init(&loop, simulated()));
    closes_asked = 1;
    OK(first(&loop, session));
    if (run_between) {
        OK(loop_run(&loop));
    }
    closes_asked = 2;
    OK(second(&loop, session));
    OK(loop_run(&loop));
    loop_destroy(&loop);
}

static void example(void)
{
    close_both(session_close_heartbeat, session_close_deadline, false);
    expect_example();
}

static void other_order(void)
{
    close_both(session_close_deadline, session_close_heartbeat, false);
    expect_output("released");
}

static void heartbeat_earlier(void)
{
    close_both(session_close_heartbeat, session_close_deadline, true);
    expect_output("released");
}

static void deadline_earlier(void)
{
    close_both(session_close_deadline, session_close_heartbeat, true);
    expect_output("released");
}

static const char rule[] =
    "the session is released once, by whichever close callback comes last";

const struct scenario scenarios[] = {
    {example, rule, "close the heartbeat, then the deadline"},
    {other_order, rule, "close the deadline, then the heartbeat"},
    {heartbeat_earlier, rule, "close the heartbeat a turn before the deadline"},
    {deadline_earlier, rule, "close the deadline a turn before the heartbeat"},
    {0}};
