/*
 * A fault, to show that the comparison can fail: each turn runs its timers pass
 * where the check phase belongs, and the other way round. The linker's --wrap
 * sends the loop's calls here.
 */
#include "loop.h"

#include <string.h>

/** @cond */
void __real_hooks_run(struct hooks *hooks);
void __real_timers_run(struct timers *timers);

void __wrap_hooks_run(struct hooks *hooks)
{
    struct loop *loop = hooks->core->loop;

    if (hooks == &loop->check) {
        __real_timers_run(&loop->timers);
    } else {
        __real_hooks_run(hooks);
    }
}

void __wrap_timers_run(struct timers *timers)
{
    struct loop *loop = timers->core->loop;

    if (strcmp(loop->core.phase, "script") == 0) {
        __real_timers_run(timers); /* The entry pass follows the script. */
    } else {
        __real_hooks_run(&loop->check);
    }
}
/** @endcond */
