/** @file
 * Shorthand for tests of promises. A case acts as the script, then drains.
 */
#ifndef LOOPBOOK_PROMISING_H
#define LOOPBOOK_PROMISING_H

#include "scripting.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/** Begins the definition of a handler. */
#define HANDLER(name)                                                          \
    static struct outcome name(                                                \
        __attribute__((unused)) struct runtime *runtime,                       \
        __attribute__((unused)) struct value value,                            \
        __attribute__((unused)) void *context)

/** Makes a handler of a function that needs no context. */
#define WITH(function) ((struct handler){.run = (function)})

/** The runtime of the current case. */
static struct runtime fixture;

/** Its promises. */
static struct promises *const promises = &fixture.promises;

/** The round of microtasks that is running, or 0 outside a drain. */
static int current_round;

/** Being queued first, it opens every round. It stops when it is alone. */
static inline void beat(struct runtime *runtime, void *self)
{
    current_round++;
    if (runtime->microtasks.first != NULL) {
        microtasks_link(&runtime->microtasks, self);
    }
}

/** Starts counting rounds again. The queue must be empty. */
static inline void count_rounds(void)
{
    static struct microtask metronome = {.task = {beat, &metronome, NULL}};

    current_round = 0;
    microtasks_link(&fixture.microtasks, &metronome);
}

/** Opens a case. */
static inline void begin(void)
{
    OK(runtime_init(&fixture, simulated()));
    /* What a host does about unhandled rejections is tested with the host. */
    promises->track = NULL;
    count_rounds();
}

/** Does what follows a callback. */
static inline void drain(void)
{
    scope_drain(&fixture.scope);
    count_rounds();
}

/** Counts the promises and other objects that have not been freed. */
static inline size_t live_objects(void)
{
    const struct list *lists[] = {&promises->objects.on_loan,
                                  &promises->objects.kept};
    size_t count = 0;

    for (size_t i = 0; i < 2; i++) {
        const struct link *end = &lists[i]->head;

        for (struct link *link = end->next; link != end; link = link->next) {
            count++;
        }
    }
    return count;
}

/** Closes a case. Counting alone must have freed everything. */
static inline void end(void)
{
    drain();
    CHECK_EQUAL(live_objects(), 0);
    runtime_destroy(&fixture);
}

/** Writes a value, with "!" before it if it is a reason. */
static inline void describe(FILE *to, struct outcome outcome)
{
    struct value value = outcome.value;

    fputs(outcome.rejected ? "!" : "", to);
    if (value.kind == VALUE_NUMBER) {
        fprintf(to, "%" PRId64, value.number);
    } else if (value.kind == VALUE_TEXT || value.kind == VALUE_ERROR) {
        fprintf(to, "%.*s", (int)strcspn(value.text, ":"), value.text);
    } else if (value.kind == VALUE_LIST || value.kind == VALUE_ERROR_LIST) {
        fputs(value.kind == VALUE_LIST ? "[" : "AggregateError[", to);
        for (size_t i = 0; i < value.list->count; i++) {
            fputs(i > 0 ? "," : "", to);
            describe(to, value.list->items[i]);
        }
        fputs("]", to);
    } else {
        fputs(value.kind == VALUE_UNDEFINED ? "undefined" : "object", to);
    }
}

/** Prints an outcome, an "@" and the current round. */
static inline struct outcome note(struct outcome outcome)
{
    char text[200] = "";
    FILE *stream = fmemopen(text, sizeof text, "w");

    CHECK(stream != NULL);
    describe(stream, outcome);
    fclose(stream);
    OK(console_log(&fixture, "%s@%d", text, current_round));
    return returns(UNDEFINED);
}

/** Notes a value. */
HANDLER(note_value)
{
    return note(returns(value));
}

/** Notes a reason. */
HANDLER(note_reason)
{
    return note(throws(value));
}

/** Notes how a promise settles, and the round in which that is seen. */
static inline void watch(struct promise *promise)
{
    struct reaction reaction = {note_value, note_reason, NULL, NULL};

    CHECK(promise_react(promise, reaction, NULL) != NULL);
}

/** Watches a promise, drains, and checks what was noted. */
#define CHECK_SEEN(promise, expected)                                          \
    (watch(promise), drain(), CHECK_OUTPUT(expected))

/** `Promise.resolve(number)` */
static inline struct promise *fulfilled(int number)
{
    return promise_resolved(promises, number_value(number));
}

/** `Promise.reject(number)` */
static inline struct promise *rejected(int number)
{
    return promise_rejected(promises, number_value(number));
}

/** The `then` of seven_at_once(). */
static inline void answer_seven(struct runtime *runtime,
                                struct thenable *thenable,
                                struct resolver resolver)
{
    (void)runtime;
    (void)thenable;
    resolver_use(resolver, returns(number_value(7)));
}

/** `{ then: (resolve) => resolve(7) }` */
static inline struct value seven_at_once(void)
{
    static struct thenable thenable = {.then = answer_seven};

    return thenable_value(&thenable);
}

#endif
