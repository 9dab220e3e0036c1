/*
 * The self-pipe, by which a signal gets from its handler to the loop.
 */
#include "signals.h"

#include "callbacks.h"
#include "queue_names.h"

#include <unistd.h>

/** Calls one watcher back. Afterwards it may no longer exist. */
static void notify(struct signals *signals, struct signal_watcher *watcher)
{
    struct core *core = signals->streams->core;

    TRACE(core, .kind = TRACE_RUN, .queue = QUEUE_SIGNALS, .subject = watcher,
          .text = watcher->name);
    RUN_CALLBACK(core, watcher->callback(core->loop, watcher));
}

void signals_catch(void *context, int number)
{
    struct signals *signals = context;

    /* TODO */
}

void signals_deliver(struct signals *signals)
{
    /* TODO */
}
