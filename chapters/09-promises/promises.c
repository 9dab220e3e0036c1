/*
 * How promises are made and freed, and the short ways to call what promise.c
 * and promise_adoption.c provide. The longest of those is `finally`: a `then`
 * with the same handler on both sides, which waits for what that handler
 * returns, and then brings back the outcome that it was given.
 */
#include "promise_parts.h"

#include "queue_names.h"

/** A promise keeps those that wait for it, never the other way round. */
static void finalize(struct object *object)
{
    struct promise *promise = (struct promise *)object;

    while (promise->waiters != NULL) {
        struct microtask *waiter = promise->waiters;

        promise->waiters = waiter->next;
        promise_release(promise_of_job(waiter));
    }
    if (promise->reaction.keeps != NULL) { /* Seldom, so spare the call. */
        object_release(promise->reaction.keeps);
    }
    snapshot_release(promise->snapshot);
    value_release(promise->outcome.value);
}

void promises_init(struct promises *promises, struct microtasks *microtasks)
{
    *promises = (struct promises){.microtasks = microtasks};
    objects_init(&promises->objects);
    promises->objects.scope = microtasks->scope;
    promises->objects.spare_size = sizeof(struct promise);
}

void promises_destroy(struct promises *promises)
{
    objects_destroy(&promises->objects);
}

struct promise *promise_new(struct promises *promises)
{
    return object_new(&promises->objects, sizeof(struct promise), finalize);
}

void promise_resolve(struct promise *promise, struct value value)
{
    resolver_use((struct resolver){promise, 0}, returns(value));
}

void promise_reject(struct promise *promise, struct value reason)
{
    resolver_use((struct resolver){promise, 0}, throws(reason));
}

struct promise *promise_resolved(struct promises *promises, struct value value)
{
    if (value.kind == VALUE_PROMISE) {
        return value.promise;
    }
    struct promise *promise = promise_new(promises);

    if (promise == NULL || value.kind == VALUE_THENABLE) {
        promise_resolve(promise, value);
    } else { /* It is born fulfilled, with nobody to tell. */
        promise_store(promise, false, value);
        promise->resolutions = 1;
        promise->settled = true;
    }
    return promise;
}

struct promise *promise_rejected(struct promises *promises, struct value reason)
{
    struct promise *promise = promise_new(promises);

    promise_reject(promise, reason);
    return promise;
}

/* What `finally` remembers while its handler's result is awaited. */
struct cleanup {
    struct object object;
    struct promises *promises;
    struct handler handler;
    struct outcome original;
};

static void finalize_cleanup(struct object *object)
{
    value_release(((struct cleanup *)object)->original.value);
}

static struct outcome restore(struct runtime *runtime, struct value ignored,
                              void *context)
{
    const struct cleanup *cleanup = context;

    (void)runtime;
    (void)ignored;
    return cleanup->original;
}

/** `return Promise.resolve(handler()).then(() => original)` */
static struct outcome clean_up(struct runtime *runtime, struct cleanup *cleanup,
                               struct outcome original)
{
    struct outcome result =
        cleanup->handler.run(runtime, UNDEFINED, cleanup->handler.context);

    if (result.rejected) {
        return result;
    }
    value_keep(original.value);
    cleanup->original = original;

    struct promise *done = promise_resolved(cleanup->promises, result.value);
    struct reaction reaction = {restore, NULL, cleanup, &cleanup->object};

    return returns(promise_value(promise_react(done, reaction, JOB_RESTORE)));
}

static struct outcome after_value(struct runtime *runtime, struct value value,
                                  void *cleanup)
{
    return clean_up(runtime, cleanup, returns(value));
}

static struct outcome after_error(struct runtime *runtime, struct value reason,
                                  void *cleanup)
{
    return clean_up(runtime, cleanup, throws(reason));
}

struct promise *promise_finally(struct promise *promise, struct handler handler)
{
    if (promise == NULL || handler.run == NULL) {
        return promise_then(promise, handler);
    }
    struct cleanup *cleanup =
        object_new(promise->object.owner, sizeof *cleanup, finalize_cleanup);

    if (cleanup == NULL) {
        return NULL;
    }
    cleanup->promises = promises_of(promise);
    cleanup->handler = handler;

    struct reaction reaction = {after_value, after_error, cleanup,
                                &cleanup->object};

    return promise_react(promise, reaction, handler.name);
}
