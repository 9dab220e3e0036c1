/** @file
 * How the loop calls the program back, and lets the layer above it know.
 */
#ifndef LOOPBOOK_CALLBACKS_H
#define LOOPBOOK_CALLBACKS_H

#include "core.h"

/** Has `returned` called each time a callback of the loop has returned. */
static inline void core_observe(struct core *core,
                                void (*returned)(void *context), void *context)
{
    core->observer.returned = returned;
    core->observer.context = context;
}

/** Makes `call`, and then tells the observer. */
#define ALWAYS_RUN_CALLBACK(core, call)                                        \
    do {                                                                       \
        /* First, because the callback may free what `core` was found by. */   \
        const struct callback_observer *observer_ = &(core)->observer;         \
                                                                               \
        call;                                                                  \
        if (observer_->returned != NULL) {                                     \
            observer_->returned(observer_->context);                           \
        }                                                                      \
    } while (0)

/** The same, unless the program is over. */
#define RUN_CALLBACK(core, call)                                               \
    do {                                                                       \
        if (!(core)->observer.muted) {                                         \
            ALWAYS_RUN_CALLBACK(core, call);                                   \
        }                                                                      \
    } while (0)

#endif
