/** @file
 * Async functions, as state machines that a promise reaction resumes.
 */
#ifndef LOOPBOOK_ASYNC_H
#define LOOPBOOK_ASYNC_H

#include "promise.h"

struct frame;

/** An async function: what all its calls have in common. */
struct async_function {
    /**
     * Runs from `frame->step` to the next `return await(...)`, or to the end.
     * `awaited` is the outcome of the last await; a body that has no `catch`
     * for it returns it if it is rejected.
     */
    struct outcome (*body)(struct runtime *runtime, struct frame *frame,
                           struct outcome awaited);
    const char *name;   /**< For the trace. May be NULL. */
    size_t locals_size; /**< The bytes that must survive an await. */
    /** Releases what the locals keep, when the frame goes. May be NULL. */
    void (*finalize)(void *locals);
};

/** One call in progress. The promise that it awaits keeps it. */
struct frame {
    struct object object;                  /**< Counts the references. */
    const struct async_function *function; /**< What is running. */
    struct promise *result;                /**< What the call returned. */
    int step;                              /**< Where to resume; 0 at first. */
    bool suspended;                        /**< The body has just awaited. */
    void *locals;                          /**< The function's variables. */
};

/**
 * Calls an async function, which runs at once, as far as its first await.
 *
 * The locals start as a copy of `arguments`, or as zeros if that is NULL.
 * Returns the function's promise, or NULL if memory ran out before it began.
 */
struct promise *async_call(struct promises *promises,
                           const struct async_function *function,
                           const void *arguments);

/** `await value`, to resume at `step`. The body must return the result. */
struct outcome await(struct frame *frame, int step, struct value value);

#endif
