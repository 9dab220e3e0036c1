/** @file
 * Shorthand for tests of the explorer.
 */
#ifndef LOOPBOOK_EXPLORING_H
#define LOOPBOOK_EXPLORING_H

#include "explore.h"
#include "scripting.h"

/** The script that the explorer is to run. */
static struct task explored;

/** Runs it. */
static inline int run_explored(struct runtime *runtime, void *context)
{
    (void)context;
    return runtime_run(runtime, explored);
}

/** Returns an explorer of a script, with the usual settings. */
static inline struct explorer explorer_of(void (*script)(struct runtime *,
                                                         void *))
{
    struct explorer explorer;

    explored = TASK(script);
    explorer_init(&explorer, (struct program){.run = run_explored});
    return explorer;
}

/** A file callback that prints its label. */
static inline void print_on_file(struct runtime *runtime,
                                 const struct file_result *result, void *label)
{
    (void)result;
    (void)console_log(runtime, "%s", (char *)label);
}

/** Returns a file task that prints `label`. */
static inline struct file_task say_on_file(char *label)
{
    return (struct file_task){print_on_file, label, label};
}

#endif
