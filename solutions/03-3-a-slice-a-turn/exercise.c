#include "exercise.h"

/* Why: any hook is called once a turn, but only an idle hook makes the poll
 * timeout 0. With a check or prepare hook, each slice would have to wait for
 * something else to wake the loop. The hook must be stopped at the end, or the
 * loop would spin for ever. */

// BEGIN all
static void do_one_slice(struct loop *loop, struct hook *hook)
{
    struct chore *chore = hook->context;

    if (!chore->slice(loop, chore)) {
        hook_stop(&loop->idle, hook);
    }
}

int chore_start(struct loop *loop, struct chore *chore)
{
    chore->hook = (struct hook){.callback = do_one_slice, .context = chore};
    return hook_start(&loop->idle, &chore->hook);
}
// END
