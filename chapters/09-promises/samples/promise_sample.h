/** @file
 * What the twin of a sample with promises needs.
 */
#ifndef LOOPBOOK_PROMISE_SAMPLE_H
#define LOOPBOOK_PROMISE_SAMPLE_H

#include "sample.h"

#include <errno.h>

/** Exits with a message if there was no memory for a promise. */
static inline struct promise *must_have(struct promise *promise)
{
    MUST(promise != NULL ? 0 : -ENOMEM);
    return promise;
}

/** The body of then_say(). */
static inline struct outcome print_and_pass(struct runtime *runtime,
                                            struct value value, void *label)
{
    print_label(runtime, label);
    return returns(value);
}

/** `promise.then(say(label))` */
static inline struct promise *then_say(struct promise *promise, char *label)
{
    return must_have(
        promise_then(promise, (struct handler){print_and_pass, label, label}));
}

#endif
