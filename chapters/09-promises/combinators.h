/** @file
 * One promise for many. Inputs may be promises, thenables or plain values.
 */
#ifndef LOOPBOOK_COMBINATORS_H
#define LOOPBOOK_COMBINATORS_H

#include "promise.h"

/** `Promise.all`: a list of the values, or the first rejection. */
struct promise *promise_all(struct promises *promises,
                            const struct value *inputs, size_t count);

/** `Promise.allSettled`: a list of the outcomes. */
struct promise *promise_all_settled(struct promises *promises,
                                    const struct value *inputs, size_t count);

/** `Promise.race`: the first outcome. With no inputs it never settles. */
struct promise *promise_race(struct promises *promises,
                             const struct value *inputs, size_t count);

/** `Promise.any`: the first value, or a rejection with all the reasons. */
struct promise *promise_any(struct promises *promises,
                            const struct value *inputs, size_t count);

#endif
