#include "promise.h"

void promises_init(struct promises *promises, struct microtasks *microtasks)
{
    *promises = (struct promises){.microtasks = microtasks};
    objects_init(&promises->objects);
}

void promises_destroy(struct promises *promises)
{
    objects_destroy(&promises->objects);
}

static struct promise *owner_of(struct microtask *job)
{
    return CONTAINER_OF(job, struct promise, job);
}

/** A promise keeps those that wait for it, never the other way round. */
static void finalize(struct object *object)
{
    struct promise *promise = (struct promise *)object;

    while (promise->waiters != NULL) {
        struct microtask *waiter = promise->waiters;

        promise->waiters = waiter->next;
        promise_release(owner_of(waiter));
    }
    object_release(promise->reaction.keeps);
    value_release(promise->outcome.value);
}

struct promise *promise_new(struct promises *promises)
{
    struct promise *promise =
        object_new(&promises->objects, sizeof *promise, finalize);

    if (promise != NULL) {
        promise->job.task.context = promise;
    }
    return promise;
}

static void tell_tracker(struct promise *promise)
{
    struct promises *promises = promises_of(promise);

    if (promises->track != NULL) {
        promises->track(promises->tracker, promise);
    }
}

/** Queues a promise's job. The caller's reference passes to the queue. */
static void queue_job(struct promise *promise, struct outcome input)
{
    value_keep(input.value);
    promise->outcome = input;
    microtasks_link(promises_of(promise)->microtasks, &promise->job);
}

static struct outcome take_input(struct promise *promise)
{
    struct outcome input = promise->outcome;

    promise->outcome = returns(UNDEFINED);
    return input;
}

/** Jobs run from the drain, so at the end of one no callback is running. */
static void end_job(struct promise *promise, struct outcome input)
{
    struct objects *objects = promise->object.owner;

    value_release(input.value);
    promise_release(promise);
    objects_end_loans(objects);
}

static struct microtask *reversed(struct microtask *list)
{
    struct microtask *result = NULL;

    while (list != NULL) {
        struct microtask *next = list->next;

        list->next = result;
        result = list;
        list = next;
    }
    return result;
}

/** Only queues the waiters. That is why a long chain needs no deep stack. */
static void settle(struct promise *promise, struct outcome outcome)
{
    struct microtask *waiter = reversed(promise->waiters);

    value_keep(outcome.value);
    promise->outcome = outcome;
    promise->settled = true;
    promise->waiters = NULL;
    while (waiter != NULL) {
        struct microtask *next = waiter->next;

        queue_job(owner_of(waiter), outcome);
        waiter = next;
    }
    if (outcome.rejected && !promise->handled) {
        tell_tracker(promise);
    }
}

static void run_adoption(struct runtime *runtime, void *context);

/** Settles a promise, unless it is given something that it must wait for. */
static void resolve(struct promise *promise, struct outcome outcome)
{
    struct value value = outcome.value;
    bool has_then = value.kind == VALUE_PROMISE || value.kind == VALUE_THENABLE;

    if (outcome.rejected || !has_then) {
        settle(promise, outcome);
    } else if (value.pointer == NULL) {
        settle(promise, throws(OUT_OF_MEMORY));
    } else if (value.pointer == promise) {
        settle(promise, throws(error_value("TypeError: a promise cannot wait "
                                           "for itself")));
    } else {
        promise->job.task = (struct task){run_adoption, promise, "(adopt)"};
        queue_job(promise_keep(promise), outcome);
    }
}

/** Calls the handler that fits the input, and resolves with its outcome. */
static void run_reaction(struct runtime *runtime, void *context)
{
    struct promise *promise = context;
    struct reaction reaction = promise->reaction;
    struct outcome input = take_input(promise);
    handler_function *handler =
        input.rejected ? reaction.on_rejected : reaction.on_fulfilled;

    promise->reaction = (struct reaction){0};
    resolve(promise, handler != NULL
                         ? handler(runtime, input.value, reaction.context)
                         : input);
    object_release(reaction.keeps);
    end_job(promise, input);
}

/** The reaction is queued now or at settling, whichever is later. */
static void wait_for(struct promise *source, struct promise *waiter,
                     const char *name)
{
    bool first_handler = !source->handled;

    source->handled = true;
    waiter->job.task = (struct task){run_reaction, promise_keep(waiter), name};
    if (!source->settled) {
        waiter->job.next = source->waiters;
        source->waiters = &waiter->job;
        return;
    }
    if (source->outcome.rejected && first_handler) {
        tell_tracker(source);
    }
    queue_job(waiter, source->outcome);
}

/** Calls `then` on what the promise was resolved with. */
static void run_adoption(struct runtime *runtime, void *context)
{
    struct promise *promise = context;
    struct outcome input = take_input(promise);

    if (input.value.kind == VALUE_PROMISE) {
        wait_for(input.value.promise, promise, "(pass on)");
    } else {
        struct resolver resolver = {promise, promise->resolutions};

        input.value.thenable->then(runtime, input.value.thenable, resolver);
    }
    end_job(promise, input);
}

void resolver_use(struct resolver resolver, struct outcome outcome)
{
    struct promise *promise = resolver.promise;

    if (promise != NULL && resolver.ticket == promise->resolutions) {
        promise->resolutions++;
        resolve(promise, outcome);
    }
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

    promise_resolve(promise, value);
    return promise;
}

struct promise *promise_rejected(struct promises *promises, struct value reason)
{
    struct promise *promise = promise_new(promises);

    promise_reject(promise, reason);
    return promise;
}

struct promise *promise_react(struct promise *promise, struct reaction reaction,
                              const char *name)
{
    struct promise *result =
        promise != NULL ? promise_new(promises_of(promise)) : NULL;

    if (result != NULL) {
        result->resolutions = 1; /* Only its reaction may resolve it. */
        result->reaction = reaction;
        object_keep(reaction.keeps);
        wait_for(promise, result, name);
    }
    return result;
}

struct promise *promise_then(struct promise *promise, struct handler handler)
{
    struct reaction reaction = {.on_fulfilled = handler.run,
                                .context = handler.context};

    return promise_react(promise, reaction, handler.name);
}

struct promise *promise_catch(struct promise *promise, struct handler handler)
{
    struct reaction reaction = {.on_rejected = handler.run,
                                .context = handler.context};

    return promise_react(promise, reaction, handler.name);
}
