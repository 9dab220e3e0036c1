/** @file
 * What the C twin of a script for a browser needs, its main() included.
 */
#ifndef LOOPBOOK_PAGE_H
#define LOOPBOOK_PAGE_H

#include "browser.h"
#include "demo.h"

#include <errno.h>

/** The one browser. */
static struct browser browser;

/** The sample's top level. */
static void page_script(struct runtime *runtime, void *context);

/** Begins the definition of a callback that has no use for the runtime. */
#define CALLBACK(name, context)                                                \
    static void name(__attribute__((unused)) struct runtime *runtime,          \
                     __attribute__((unused)) void *(context))

/** `console.log`, formatted as by printf(). */
#define page_log(...) print_line(&browser.core, __VA_ARGS__)

/** The body of say(). */
static inline void print_label(struct runtime *runtime, void *label)
{
    (void)runtime;
    page_log("%s", (char *)label);
}

/** Returns a task that prints `label`. */
static inline struct task say(char *label)
{
    return (struct task){print_label, label, label};
}

/** `setTimeout` */
static inline void page_timeout(struct task task, double delay)
{
    MUST(web_timeout_start(&browser.timeouts, task, delay) ? 0 : -ENOMEM);
}

/** `queueMicrotask` */
static inline void page_microtask(struct task task)
{
    MUST(microtasks_add(&browser.microtasks, task));
}

/** Posts a message to a port that has one listener. */
static inline void page_post(struct task listener)
{
    struct web_event message = {listener.name, &listener, 1};

    MUST(web_event_queue(&browser.queues, SOURCE_MESSAGE, message));
}

/** Runs page_script(). */
int main(int argc, char **argv)
{
    static struct demo demo;

    browser_init(&browser, demo_options(&demo, argc, argv));
    MUST(browser_run(&browser, (struct task){.run = page_script}));
    browser_destroy(&browser);
    return 0;
}

#endif
