/** @file
 * Unhandled rejections, which a browser reports from a task of their own.
 */
#ifndef LOOPBOOK_WEB_REJECTIONS_H
#define LOOPBOOK_WEB_REJECTIONS_H

#include "promise.h"
#include "task_queues.h"

/** The rejections of one browser. */
struct web_rejections {
    struct task_queues *queues; /**< Where reports go. */
    struct list suspects;       /**< Rejected since the last checkpoint. */
    /** `onunhandledrejection`, given the reason. If unset, a line is printed.
     */
    struct handler listener;
    int error; /**< -ENOMEM if a rejection had to go unreported, or 0. */
};

/** Starts to track the rejections of `promises`. */
void web_rejections_init(struct web_rejections *rejections,
                         struct task_queues *queues, struct promises *promises);

/** Ends a checkpoint: queues a report of each that still has no handler. */
void web_rejections_notify(struct web_rejections *rejections);

#endif
