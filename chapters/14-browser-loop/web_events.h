/** @file
 * Events, cut down to what affects order: a row of listeners to be called.
 */
#ifndef LOOPBOOK_WEB_EVENTS_H
#define LOOPBOOK_WEB_EVENTS_H

#include "task_queues.h"

/** Something that has happened, and who wants to know. */
struct web_event {
    const char *name;             /**< For the trace. May be NULL. */
    const struct task *listeners; /**< In the order in which they were added. */
    size_t count;                 /**< How many there are. */
};

/** Calls the listeners now, as `dispatchEvent` and `element.click()` do. */
void web_event_dispatch(struct scope *scope, struct web_event event);

/**
 * Queues a task to dispatch an event, as a real click or a message does.
 *
 * The listeners are copied. Returns 0, -EINVAL (one has no function) or
 * -ENOMEM.
 */
int web_event_queue(struct task_queues *queues, enum task_source source,
                    struct web_event event);

#endif
