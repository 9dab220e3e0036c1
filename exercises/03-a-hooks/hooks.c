/*
 * Your hooks: callbacks that run once in every turn. README.md, beside this
 * file, has the rules.
 */
#include "hooks.h"

#include "callbacks.h"

#include <errno.h>

void hooks_init(struct hooks *hooks, struct core *core, const char *phase)
{
    hooks->core = core;
    hooks->phase = phase;
    list_init(&hooks->list);
}

/** Bookkeeping for a hook that has just joined the list, or left it. */
static void mark_active(struct hooks *hooks, struct hook *hook, bool active)
{
    handle_set_active(hooks->core, &hook->handle, active);
    TRACE(hooks->core, .kind = active ? TRACE_ADD : TRACE_REMOVE,
          .queue = hooks->phase, .subject = hook);
}

static void call_back(struct hooks *hooks, struct hook *hook)
{
    TRACE(hooks->core, .kind = TRACE_RUN, .queue = hooks->phase,
          .subject = hook);
    RUN_CALLBACK(hooks->core, hook->callback(hooks->core->loop, hook));
}

int hook_start(struct hooks *hooks, struct hook *hook)
{
    /* TODO: from now on, this hook runs in every turn. */
    return 0;
}

void hook_stop(struct hooks *hooks, struct hook *hook)
{
    /* TODO: from now on, it does not. */
}

void hooks_run(struct hooks *hooks)
{
    core_enter(hooks->core, hooks->phase);

    /* TODO: run this turn's hooks. */
}
