/*
 * Your poll phase, which turns the kernel's answers into callbacks. README.md,
 * beside this file, has the rules.
 */
#include "poller_parts.h"

/* Even under a flood of events, timers get a turn after this many batches. */
enum {
    MOST_BATCHES = 48
};

/** Enters the phase and updates the kernel. Returns the timeout to use. */
static int begin_poll(struct poller *poller, int timeout)
{
    core_enter(poller->core, "poll");
    if (!poller_register_changes(poller)) {
        timeout = 0; /* A callback has run, so the timeout is out of date. */
    }
    TRACE(poller->core, .kind = TRACE_WAIT, .timeout = timeout);
    return timeout;
}

void poller_forget_events(struct poller *poller, int fd)
{
    /* TODO: the watcher of `fd` has just stopped. Does that matter to you? */
}

int poller_run(struct poller *poller, int timeout)
{
    timeout = begin_poll(poller, timeout);

    /* TODO: hear what is ready, and tell those who want to know. */
    return 0;
}
