#include "exercise.h"

/* Why: prepare and check stand on either side of poll, and neither changes its
 * timeout. Both hooks are unreferenced, or the loop could never end. The first
 * needs a fresh time, since slow timers or idle hooks have made the cached one
 * stale. So does the second, since I/O callbacks run inside poll. */

// BEGIN before
static void before_poll(struct loop *loop, struct hook *hook)
{
    struct meter *meter = hook->context;

    meter->entered = core_update_time(&loop->core, READ_BY_PROGRAM);
}
// END

// BEGIN after
static void after_poll(struct loop *loop, struct hook *hook)
{
    struct meter *meter = hook->context;
    uint64_t now = core_update_time(&loop->core, READ_BY_PROGRAM);

    meter->polls++;
    meter->total += now - meter->entered;
}
// END

int meter_start(struct loop *loop, struct meter *meter)
{
    // BEGIN start
    meter->before = (struct hook){.callback = before_poll, .context = meter};
    meter->after = (struct hook){.callback = after_poll, .context = meter};
    handle_unref(&loop->core, &meter->before.handle);
    handle_unref(&loop->core, &meter->after.handle);

    int error = hook_start(&loop->prepare, &meter->before);

    return error < 0 ? error : hook_start(&loop->check, &meter->after);
    // END
}
