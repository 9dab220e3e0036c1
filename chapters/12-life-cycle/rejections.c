#include "rejections.h"

static void push(struct promise_queue *queue, struct promise *promise)
{
    promise->job.next = NULL;
    if (queue->first == NULL) {
        queue->first = &promise->job;
    } else {
        queue->last->next = &promise->job;
    }
    queue->last = &promise->job;
}

/** Returns the oldest promise, which the caller must release, or NULL. */
static struct promise *shift(struct promise_queue *queue)
{
    struct microtask *job = queue->first;

    if (job == NULL) {
        return NULL;
    }
    queue->first = job->next;
    return CONTAINER_OF(job, struct promise, job);
}

static void track(void *tracker, struct promise *promise)
{
    struct rejections *rejections = tracker;

    if (!promise->handled) {
        push(&rejections->suspects, promise_keep(promise));
    } else if (promise->reported) {
        push(&rejections->redeemed, promise_keep(promise));
    }
}

void rejections_init(struct rejections *rejections, struct process *process,
                     struct promises *promises)
{
    *rejections = (struct rejections){.process = process};
    promises->track = track;
    promises->tracker = rejections;
}

static bool report_redeemed(struct rejections *rejections)
{
    struct process_event event = {.kind = ON_REJECTION_HANDLED};
    bool returned = true;

    while (returned && (event.promise = shift(&rejections->redeemed)) != NULL) {
        returned = process_emit(rejections->process, event);
        promise_release(event.promise);
    }
    return returned;
}

/** Judges all at once: a handler that a listener adds later is too late. */
static struct promise_queue take_unhandled(struct rejections *rejections)
{
    struct promise_queue unhandled = {0};
    struct promise *promise;

    while ((promise = shift(&rejections->suspects)) != NULL) {
        if (promise->handled) {
            promise_release(promise);
        } else {
            push(&unhandled, promise);
        }
    }
    return unhandled;
}

static bool report_unhandled(struct process *process, struct promise *promise)
{
    struct process_event event = {.kind = ON_UNHANDLED_REJECTION,
                                  .error = promise->outcome.value,
                                  .promise = promise};

    promise->reported = true;
    if (process_listens(process, event.kind)) {
        return process_emit(process, event);
    }
    process_uncaught(process, event.error, true);
    return !process->scope->halted;
}

bool rejections_report(struct rejections *rejections)
{
    if (!report_redeemed(rejections)) {
        return false;
    }
    struct promise_queue unhandled = take_unhandled(rejections);
    struct promise *promise;
    bool returned = true;

    while ((promise = shift(&unhandled)) != NULL) {
        /* As in Node, a listener that throws never hears of the rest. */
        returned = returned && report_unhandled(rejections->process, promise);
        promise_release(promise);
    }
    return returned;
}
