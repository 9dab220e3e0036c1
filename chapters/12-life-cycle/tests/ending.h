/** @file
 * Shorthand for tests that follow one process to its end.
 */
#ifndef LOOPBOOK_ENDING_H
#define LOOPBOOK_ENDING_H

#include "scripting.h"

/** The runtime of the current case. */
static struct runtime subject;

/** Opens a case, which then acts as the script. */
static inline void be_born(void)
{
    OK(runtime_init(&subject, simulated()));
}

/** Runs a script, and checks the exit code and all that was printed. */
#define CHECK_END(script, code, output)                                        \
    (CHECK_EQUAL(runtime_run(&subject, script), code),                         \
     runtime_destroy(&subject), CHECK_OUTPUT(output))

/** The body of NOTHING. */
static inline void stay_idle(struct runtime *runtime, void *context)
{
    (void)runtime;
    (void)context;
}

/** A task that does nothing. */
#define NOTHING TASK(stay_idle)

/** The body of throwing(). */
static inline void throw_label(struct runtime *runtime, void *label)
{
    throw_error(runtime, error_value(label));
}

/** Returns a task that throws `label`. */
static inline struct task throwing(char *label)
{
    return (struct task){throw_label, label, label};
}

/** The body of listen_for(). */
static inline void print_event(struct runtime *runtime, void *name)
{
    const struct process_event *event = runtime->process.event;

    if (event->kind == ON_EXIT || event->kind == ON_BEFORE_EXIT) {
        OK(console_log(runtime, "%s%d", (char *)name, event->code));
    } else {
        struct value error = event->promise != NULL
                                 ? event->promise->outcome.value
                                 : event->error;

        OK(console_log(runtime, "%s%s:%s", (char *)name,
                       event->from_promise ? "(promise)" : "", error.text));
    }
}

/** Adds a listener that prints its event's name and argument. */
static inline void listen_for(enum process_event_kind kind)
{
    static char *const names[] = {"before", "exit", "caught", "unhandled",
                                  "handled"};

    process_on(&subject, kind, (struct task){print_event, names[kind], NULL});
}

/** `Promise.reject(label)`, kept until the end. */
static inline struct promise *reject(const char *label)
{
    return promise_keep(
        promise_rejected(&subject.promises, error_value(label)));
}

#endif
