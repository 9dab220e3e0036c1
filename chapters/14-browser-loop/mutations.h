/** @file
 * Mutation observers. There is no document here, so a record is only counted.
 */
#ifndef LOOPBOOK_MUTATIONS_H
#define LOOPBOOK_MUTATIONS_H

#include "list.h"
#include "microtasks.h"

/** Hears how many changes there have been since it was last called. */
typedef void mutation_callback(struct runtime *runtime, size_t records,
                               void *context);

/** The caller owns it. While it has records it must not move or be freed. */
struct mutation_observer {
    mutation_callback *callback; /**< The code. */
    void *context;               /**< Its data. */
    uint64_t birth;              /**< Lower means made earlier. */
    size_t records;              /**< Changes that it has yet to hear of. */
    struct link link;            /**< Listed while it has any. */
};

/** What all the observers of one browser share. */
struct mutations {
    struct microtasks *microtasks; /**< Where `delivery` runs. */
    struct microtask delivery;     /**< One microtask serves every observer. */
    bool delivery_queued;          /**< Whether it is in the queue. */
    struct list pending;           /**< Observers with records, eldest first. */
    uint64_t next_birth;           /**< Goes to the next observer. */
};

/** Sets up for observers. */
void mutations_init(struct mutations *mutations, struct microtasks *microtasks);

/** `new MutationObserver(callback)` */
struct mutation_observer mutation_observer(struct mutations *mutations,
                                           mutation_callback *callback,
                                           void *context);

/** Notes one change to something that the observer watches. Cannot fail. */
void mutations_record(struct mutations *mutations,
                      struct mutation_observer *observer);

/** `observer.takeRecords()`: the callback will not hear of these. */
size_t mutations_take_records(struct mutation_observer *observer);

#endif
