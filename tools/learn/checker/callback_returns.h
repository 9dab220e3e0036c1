/** @file
 * Catches a callback that is called directly. In the finished library, no
 * drain would follow it.
 */
#ifndef LOOPBOOK_CALLBACK_RETURNS_H
#define LOOPBOOK_CALLBACK_RETURNS_H

#include "checker.h"

/** Callbacks that have begun, and whose return the loop has not announced. */
static int unannounced;

/** The observer behind note_callback(). */
static inline void announce_return(void *context)
{
    (void)context;
    unannounced--;
}

/** Call it from each callback. */
static inline void note_callback(struct core *core)
{
    core->observer.returned = announce_return;
    unannounced++;
}

/** Call it when the callbacks are over. `helper` is what should call them. */
static inline void expect_called_by(const char *helper)
{
    expect(unannounced == 0, helper, "a direct call");
}

#endif
