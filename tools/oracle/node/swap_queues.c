/*
 * A fault, to show that the comparison can fail: a drain runs the microtasks
 * before the ticks. The linker's --wrap sends the runtime's calls here.
 */
#include "runtime.h"

/** @cond */
bool __real_ticks_run(struct ticks *ticks);

bool __wrap_ticks_run(struct ticks *ticks)
{
    microtasks_run(&ticks->scope->runtime->microtasks);
    return __real_ticks_run(ticks);
}
/** @endcond */
