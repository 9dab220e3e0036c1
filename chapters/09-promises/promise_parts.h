/** @file
 * What the files of the promise ask of each other. Not for programs.
 *
 * They pass an outcome as its two members, which travel in registers. Whole,
 * it would be copied through memory at every call.
 */
#ifndef LOOPBOOK_PROMISE_PARTS_H
#define LOOPBOOK_PROMISE_PARTS_H

#include "promise.h"
#include "snapshots.h"

/** Fulfils or rejects a pending promise, and queues its waiters. */
void promise_settle(struct promise *promise, bool rejected, struct value value);

/** Has `waiter` run its reaction once `source` has settled, and keeps it. */
void promise_wait_for(struct promise *source, struct promise *waiter,
                      const char *name);

/** Fulfils a pending promise, unless it must wait for `value` and adopt it. */
void promise_fulfil_or_adopt(struct promise *promise, struct value value);

/**
 * `Promise.resolve(value).then(...)`, where nobody needs either promise.
 * Returns false if memory ran out.
 */
bool promise_react_to_value(struct promises *promises, struct value value,
                            const struct reaction *reaction, const char *name);

/** Whether a value is a promise or a thenable. */
static inline bool promise_value_has_then(struct value value)
{
    return value.kind == VALUE_PROMISE || value.kind == VALUE_THENABLE;
}

/** Returns the promise that a job is part of. */
static inline struct promise *promise_of_job(struct microtask *job)
{
    return CONTAINER_OF(job, struct promise, job);
}

/** Fills in `promise->outcome`, and keeps the value. */
static inline void promise_store(struct promise *promise, bool rejected,
                                 struct value value)
{
    promise->outcome.rejected = rejected;
    promise->outcome.value = value_keep(value);
}

/** Says what a promise's job is to run, and keeps the promise until it has. */
static inline void promise_set_job(struct promise *promise,
                                   void (*run)(struct runtime *, void *),
                                   const char *name)
{
    promise->job.task = (struct task){run, promise_keep(promise), name};
    snapshot_save(promises_of(promise)->objects.scope, &promise->snapshot);
}

/** Queues a promise's job, with the input that it is to be given. */
static inline void promise_queue_job(struct promise *promise, bool rejected,
                                     struct value input)
{
    promise_store(promise, rejected, input);
    microtasks_link(promises_of(promise)->microtasks, &promise->job);
}

/** Begins a job. Returns its input, which promise_end_job() releases. */
static inline struct value promise_begin_job(struct promise *promise)
{
    struct value input = promise->outcome.value;

    promise->outcome = (struct outcome){0};
    if (promise->snapshot != NULL) {
        snapshot_resume(promises_of(promise)->microtasks->scope,
                        &promise->snapshot);
    }
    return input;
}

/** Ends a job, and with it the loans of whatever the job called. */
static inline void promise_end_job(struct promise *promise, struct value input)
{
    struct promises *promises = promises_of(promise);

    value_release(input);
    promise_release(promise);
    if (promises->microtasks->scope->depth == 1) { /* No task is under it. */
        objects_end_loans(&promises->objects);
    }
}

/** Tells the host of an unhandled rejection, or of its first handler. */
static inline void promise_tell_tracker(struct promise *promise)
{
    struct promises *promises = promises_of(promise);

    if (!promise->handled) {
        snapshot_save(promises->objects.scope, &promise->snapshot);
    }
    if (promises->track != NULL) {
        promises->track(promises->tracker, promise);
    }
}

#endif
