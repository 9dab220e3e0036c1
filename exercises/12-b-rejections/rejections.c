/*
 * The watch on promises that are rejected with nobody to hear of it.
 */
#include "promise_queue.h"

static void track(void *tracker, struct promise *promise)
{
    struct rejections *rejections = tracker;

    /* TODO */
}

void rejections_init(struct rejections *rejections, struct process *process,
                     struct promises *promises)
{
    *rejections = (struct rejections){.process = process};
    promises->track = track;
    promises->tracker = rejections;
}

/** Emits `rejectionHandled`. Returns false if the listener threw. */
static bool emit_handled(struct process *process, struct promise *promise)
{
    return process_emit(process,
                        (struct process_event){.kind = ON_REJECTION_HANDLED,
                                               .promise = promise});
}

/** Emits `unhandledRejection`. Returns false if the listener threw. */
static bool emit_unhandled(struct process *process, struct promise *promise)
{
    return process_emit(process,
                        (struct process_event){.kind = ON_UNHANDLED_REJECTION,
                                               .error = promise->outcome.value,
                                               .promise = promise});
}

bool rejections_report(struct rejections *rejections)
{
    /* TODO */
    return true;
}
