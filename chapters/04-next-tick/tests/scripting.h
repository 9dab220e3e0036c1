/** @file
 * Shorthand for tests that run a script on the runtime.
 */
#ifndef LOOPBOOK_SCRIPTING_H
#define LOOPBOOK_SCRIPTING_H

#include "check.h"
#include "runtime.h"

/** Checks that a call did not return an error. */
#define OK(call) CHECK((call) >= 0)

/** Makes a task of a function that needs no context. */
#define TASK(function) ((struct task){.run = (function)})

/** Begins the definition of such a function. */
#define STEP(name)                                                             \
    static void name(struct runtime *runtime,                                  \
                     __attribute__((unused)) void *context)

/** The body of say(). */
static inline void print_label(struct runtime *runtime, void *label)
{
    OK(console_log(runtime, "%s", (char *)label));
}

/** Returns a task that prints `label`. */
static inline struct task say(char *label)
{
    return (struct task){print_label, label, label};
}

/** Runs a script to its end on a fresh runtime and the simulated clock. */
static inline void run_script(void (*script)(struct runtime *, void *))
{
    struct runtime runtime;

    OK(runtime_init(&runtime, simulated()));
    CHECK_EQUAL(runtime_run(&runtime, TASK(script)), 0);
    runtime_destroy(&runtime);
}

#endif
