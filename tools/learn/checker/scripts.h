/** @file
 * Shorthand for checkers that run scripts on the runtime.
 */
#ifndef LOOPBOOK_SCRIPTS_H
#define LOOPBOOK_SCRIPTS_H

#include "checker.h"
#include "sample.h"

#include <string.h>

/** Begins the definition of a task's function that needs no context. */
#define SCRIPT(name)                                                           \
    static void name(struct runtime *runtime,                                  \
                     __attribute__((unused)) void *context)

/** Makes a task of such a function. */
#define TASK(function) ((struct task){function, NULL, #function})

/** The body of say_time(). */
static inline void print_with_time(struct runtime *runtime, void *label)
{
    console_log(runtime, "%s at %lld", (char *)label,
                (long long)observed.simulation.now);
}

/** Returns a task that prints `label` and the time. */
static inline struct task say_time(char *label)
{
    return (struct task){print_with_time, label, label};
}

/** Runs a script on a fresh runtime. Returns what runtime_run() does. */
static inline int run_script_with(struct options options, struct task task)
{
    struct runtime runtime;

    OK(runtime_init(&runtime, options));
    int result = runtime_run(&runtime, task);

    runtime_destroy(&runtime);
    return result;
}

/** Runs a script on the simulated clock, and expects this output. */
static inline void expect_script(struct task task, const char *output)
{
    OK(run_script_with(simulated(), task));
    expect_output(output);
}

#endif
