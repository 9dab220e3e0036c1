/** @file
 * A promise that a timeout fulfils.
 */
#ifndef LOOPBOOK_SLEEP_H
#define LOOPBOOK_SLEEP_H

#include "promise_sample.h"

/** Fulfils the promise, and gives up the timeout's hold on it. */
static inline void wake(struct runtime *runtime, void *promise)
{
    (void)runtime;
    promise_resolve(promise, UNDEFINED);
    promise_release(promise);
}

/** `new Promise((resolve) => setTimeout(resolve, delay))` */
static inline struct promise *sleep_for(struct runtime *runtime, double delay)
{
    struct promise *promise = must_have(promise_new(&runtime->promises));

    MUST(set_timeout(runtime, (struct task){wake, promise, "wake"}, delay));
    return promise_keep(promise);
}

#endif
