/*
 * `then`, and settling. Each `then` makes a promise, which waits for the one
 * that it was called on.
 */
#include "promise_parts.h"

void promise_settle(struct promise *promise, bool rejected, struct value value)
{
    /* TODO */
}

/** What `promise` does once its source has settled with this input. */
static void react(struct runtime *runtime, struct promise *promise,
                  bool rejected, struct value input)
{
    /* TODO */
}

/** The job of a promise whose source has settled. */
static void run_reaction(struct runtime *runtime, void *context)
{
    struct promise *promise = context;
    struct object *kept = promise->reaction.keeps;
    bool rejected = promise->outcome.rejected;
    struct value input = promise_begin_job(promise);

    react(runtime, promise, rejected, input);
    promise->reaction = (struct reaction){0}; /* It may yet wait again. */
    object_release(kept);
    promise_end_job(promise, input);
}

void promise_wait_for(struct promise *source, struct promise *waiter,
                      const char *name)
{
    promise_set_job(waiter, run_reaction, name); /* This keeps the waiter. */

    /* TODO */
}

/** Returns a promise that is to run these handlers, or NULL. */
static struct promise *add_waiter(struct promise *source,
                                  handler_function *on_fulfilled,
                                  handler_function *on_rejected, void *context,
                                  const char *name)
{
    struct promise *waiter =
        source != NULL ? promise_new(promises_of(source)) : NULL;

    if (waiter != NULL) {
        waiter->resolutions = 1; /* Only its reaction may resolve it. */
        waiter->reaction =
            (struct reaction){on_fulfilled, on_rejected, context, NULL};
        promise_wait_for(source, waiter, name);
    }
    return waiter;
}

struct promise *promise_then(struct promise *promise, struct handler handler)
{
    return add_waiter(promise, handler.run, NULL, handler.context,
                      handler.name);
}

struct promise *promise_catch(struct promise *promise, struct handler handler)
{
    return add_waiter(promise, NULL, handler.run, handler.context,
                      handler.name);
}

struct promise *promise_react(struct promise *promise, struct reaction reaction,
                              const char *name)
{
    struct promise *waiter =
        add_waiter(promise, reaction.on_fulfilled, reaction.on_rejected,
                   reaction.context, name);

    if (waiter != NULL) {
        object_keep(reaction.keeps);
        waiter->reaction.keeps = reaction.keeps;
    }
    return waiter;
}

bool promise_react_to_value(struct promises *promises, struct value value,
                            const struct reaction *reaction, const char *name)
{
    if (promise_value_has_then(value)) {
        return promise_react(promise_resolved(promises, value), *reaction,
                             name) != NULL;
    }
    /* Its promise would be fulfilled already, so there need not be one. */
    struct promise *waiter = promise_new(promises);

    if (waiter != NULL) {
        waiter->reaction = *reaction;
        object_keep(reaction->keeps);
        promise_set_job(waiter, run_reaction, name);
        promise_queue_job(waiter, false, value);
    }
    return waiter != NULL;
}
