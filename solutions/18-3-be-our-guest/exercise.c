#include "exercise.h"

/* Why: this is nearly the turn's own choice of a timeout, with three changes.
 * Being alive is left out, since that is the host's decision. Watchers that
 * have changed are added: the turn tells the kernel of them just before it
 * waits, but a host waits without entering the turn, and would sleep through
 * their I/O. And the clock is read, because time passes while the host works.
 */

int next_turn_delay(struct loop *loop)
{
    // BEGIN now
    if (!list_is_empty(&loop->idle.list) ||
        !list_is_empty(&loop->pending.list) || loop->closings.newest != NULL ||
        !list_is_empty(&loop->poller.changed)) {
        return 0;
    }
    // END
    // BEGIN later
    core_update_time(&loop->core, READ_BY_LOOP);
    return timers_next_delay(&loop->timers);
    // END
}
