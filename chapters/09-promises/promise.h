/** @file
 * Promises. They follow the ownership rule in objects.h.
 *
 * A function that makes a promise returns NULL when memory runs out, and every
 * function passes a NULL promise along, so one test at the end covers a chain.
 */
#ifndef LOOPBOOK_PROMISE_H
#define LOOPBOOK_PROMISE_H

#include "microtasks.h"
#include "objects.h"

/** A function given to `then`. It ends with returns() or throws(). */
typedef struct outcome handler_function(struct runtime *runtime,
                                        struct value value, void *context);

/** A handler and what it closes over. */
struct handler {
    handler_function *run; /**< The code. */
    void *context;         /**< Its data, which must last until it has run. */
    const char *name;      /**< For the trace. May be NULL. */
};

/** Both arguments of `then`. A missing one passes the outcome on. */
struct reaction {
    handler_function *on_fulfilled; /**< Given the value. */
    handler_function *on_rejected;  /**< Given the reason. */
    void *context;                  /**< Passed to either. */
    struct object *keeps; /**< Kept until the reaction is over. May be NULL. */
};

/** What all the promises of one runtime share. */
struct promises {
    struct objects objects;        /**< Their memory. */
    struct microtasks *microtasks; /**< Where their reactions run. */
    /**
     * If set, hears of a promise that is rejected with no handler, and again
     * if it later gets one (for chapter 12).
     */
    void (*track)(void *tracker, struct promise *promise);
    void *tracker; /**< Passed to `track`. */
};

/**
 * A promise waits for at most one thing at a time, so it carries the one
 * microtask that it needs, and settling never has to allocate.
 */
struct promise {
    struct object object;      /**< Counts the references. */
    struct microtask job;      /**< Its next step, or its place in a line. */
    struct reaction reaction;  /**< What that step is to call. */
    struct snapshot *snapshot; /**< What it is to see (chapter 19). */
    struct microtask *waiters; /**< Promises waiting for it, newest first. */
    struct outcome outcome; /**< Once settled, how; before, the job's input. */
    unsigned resolutions;   /**< How many resolvers have been used up. */
    bool settled;           /**< Fulfilled or rejected. */
    bool handled;           /**< Something has waited for it. */
    bool reported;          /**< It was called unhandled (chapter 12). */
};

/** A `resolve` and `reject` pair: only the first use of either counts. */
struct resolver {
    struct promise *promise; /**< Keep it, if you are to answer later. */
    unsigned ticket;         /**< Good while it equals `resolutions`. */
};

/** An object that is not a promise, but has a `then`. */
struct thenable {
    /** Called in a microtask of its own. It answers with resolver_use(). */
    void (*then)(struct runtime *runtime, struct thenable *thenable,
                 struct resolver resolver);
    void *context; /**< For `then`. */
};

/** Sets up for promises. */
void promises_init(struct promises *promises, struct microtasks *microtasks);

/** Frees every promise that is left. The microtask queue must be empty. */
void promises_destroy(struct promises *promises);

/** `new Promise(...)`: pending until promise_resolve() or promise_reject(). */
struct promise *promise_new(struct promises *promises);

/** Calls a new promise's `resolve`. A promise or thenable is adopted. */
void promise_resolve(struct promise *promise, struct value value);

/** Calls a new promise's `reject`. */
void promise_reject(struct promise *promise, struct value reason);

/** Calls the resolver's `resolve` or `reject`, according to `outcome`. */
void resolver_use(struct resolver resolver, struct outcome outcome);

/** `Promise.resolve(value)`: a promise comes back as it is. */
struct promise *promise_resolved(struct promises *promises, struct value value);

/** `Promise.reject(reason)` */
struct promise *promise_rejected(struct promises *promises,
                                 struct value reason);

/** `promise.then(on_fulfilled, on_rejected)`. `name` is for the trace. */
struct promise *promise_react(struct promise *promise, struct reaction reaction,
                              const char *name);

/** `promise.then(handler)` */
struct promise *promise_then(struct promise *promise, struct handler handler);

/** `promise.catch(handler)` */
struct promise *promise_catch(struct promise *promise, struct handler handler);

/** `promise.finally(handler)`. The handler is given `undefined`. */
struct promise *promise_finally(struct promise *promise,
                                struct handler handler);

/** Returns the set that a promise belongs to. */
static inline struct promises *promises_of(const struct promise *promise)
{
    return CONTAINER_OF(promise->object.owner, struct promises, objects);
}

/** Holds a promise beyond the current callback, and returns it. */
static inline struct promise *promise_keep(struct promise *promise)
{
    object_keep((struct object *)promise);
    return promise;
}

/** Undoes one promise_keep(). */
static inline void promise_release(struct promise *promise)
{
    object_release((struct object *)promise);
}

#endif
