/*
 * Your close phase, which tells a program when a handle is safe to free.
 * README.md, beside this file, has the rules.
 */
#include "closings.h"

#include "callbacks.h"
#include "queue_names.h"

#include <errno.h>

void closings_init(struct closings *closings, struct core *core)
{
    *closings = (struct closings){.core = core};
}

/** Bookkeeping for a handle whose request has just joined the stack. */
static void mark_closing(struct core *core, struct handle *handle,
                         const struct closing *closing)
{
    handle->closing = true;
    TRACE(core, .kind = TRACE_ADD, .queue = QUEUE_CLOSING, .subject = closing);
}

static void call_back(struct core *core, struct closing *closing)
{
    TRACE(core, .kind = TRACE_RUN, .queue = QUEUE_CLOSING, .subject = closing);
    RUN_CALLBACK(core, closing->callback(core->loop, closing));
}

int close_handle(struct closings *closings, struct handle *handle,
                 struct closing *closing)
{
    /* TODO: the loop now owes this request a call. */
    return 0;
}

int close_timer(struct closings *closings, struct timers *timers,
                struct timer *timer, struct closing *closing)
{
    /* TODO: close a timer, which may be active. */
    return 0;
}

int close_hook(struct closings *closings, struct hooks *hooks,
               struct hook *hook, struct closing *closing)
{
    /* TODO: the same for a hook. */
    return 0;
}

int close_watcher(struct closings *closings, struct poller *poller,
                  struct watcher *watcher, struct closing *closing)
{
    /* TODO: the same for a watcher. */
    return 0;
}

void closings_run(struct closings *closings)
{
    core_enter(closings->core, "close");

    /* TODO: make the calls that are owed. */
}
