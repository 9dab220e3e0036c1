/*
 * Your drain: all that runs between one callback and the next. README.md,
 * beside this file, has the rules.
 */
#include "drain.h"

bool drain_ticks_and_microtasks(struct ticks *ticks,
                                struct microtasks *microtasks)
{
    /* TODO: this is chapter 4's drain. */
    return ticks_run(ticks);
}
