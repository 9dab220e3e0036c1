/** @file
 * What the C twin of a JavaScript sample needs.
 */
#ifndef LOOPBOOK_SAMPLE_H
#define LOOPBOOK_SAMPLE_H

#include "demo.h"
#include "runtime.h"

/**
 * The sample's top level. It may be run many times in one process, so it must
 * set any static state afresh.
 */
void script(struct runtime *runtime, void *context);

/** The body of say(). */
static inline void print_label(struct runtime *runtime, void *label)
{
    console_log(runtime, "%s", (char *)label);
}

/** Returns a task that prints `label`. */
static inline struct task say(char *label)
{
    return (struct task){print_label, label, label};
}

#endif
