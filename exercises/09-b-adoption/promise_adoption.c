/*
 * Resolving, which is more than fulfilling: the answer may be another promise.
 */
#include "promise_parts.h"
#include "queue_names.h"

/** Calls `then` on what the promise was resolved with. */
static void adopt(struct runtime *runtime, struct promise *promise,
                  struct value value)
{
    /* TODO */
}

static void run_adoption(struct runtime *runtime, void *context)
{
    struct promise *promise = context;
    struct value value = promise_begin_job(promise);

    adopt(runtime, promise, value);
    promise_end_job(promise, value);
}

/** Queues a microtask that calls adopt(). */
static void adopt_later(struct promise *promise, struct value value)
{
    promise_set_job(promise, run_adoption, JOB_ADOPT);
    promise_queue_job(promise, false, value);
}

static struct value cycle_error(void)
{
    return error_value("TypeError: a promise cannot wait for itself");
}

void promise_fulfil_or_adopt(struct promise *promise, struct value value)
{
    /* TODO */
}

void resolver_use(struct resolver resolver, struct outcome outcome)
{
    /* TODO */
}
