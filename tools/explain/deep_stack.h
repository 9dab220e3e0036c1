/** @file
 * A stack that is deep enough for the evaluator.
 */
#ifndef EXPLAIN_DEEP_STACK_H
#define EXPLAIN_DEEP_STACK_H

#include <pthread.h>

/** It holds MAX_C_DEPTH calls in any build, with a sanitizer's too. */
#define STACK_BYTES ((size_t)256 * 1024 * 1024)

/**
 * Calls `work` on a thread, which is the portable way to get a stack of a
 * chosen size, and waits for it. Returns 0 or a negative errno.
 */
static inline int call_on_deep_stack(void *(*work)(void *), void *context)
{
    pthread_attr_t attributes;
    pthread_t thread;

    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);

    int error = pthread_create(&thread, &attributes, work, context);

    pthread_attr_destroy(&attributes);
    return -(error != 0 ? error : pthread_join(thread, NULL));
}

#endif
