/** @file
 * One puzzle, written once, and run under both loops.
 */
#include "browser.h"
#include "demo.h"
#include "runtime.h"

#include <errno.h>

/** All that the puzzle needs from whatever it runs in. */
static struct host {
    struct core *core;         /**< For printing. */
    struct promises *promises; /**< The same piece in both. */
    /** The one thing that differs. */
    int (*set_timeout)(struct runtime *runtime, struct task task, double delay);
} host;

static struct outcome print_then(struct runtime *runtime, struct value value,
                                 void *label)
{
    (void)runtime;
    print_line(host.core, "%s: then", (char *)label);
    return returns(value);
}

static void step(struct runtime *runtime, void *label)
{
    struct promise *done = promise_resolved(host.promises, UNDEFINED);
    struct handler handler = {print_then, label, "then"};

    (void)runtime;
    MUST(promise_then(done, handler) != NULL ? 0 : -ENOMEM);
    print_line(host.core, "%s", (char *)label);
}

static void puzzle(struct runtime *runtime, void *title)
{
    print_line(host.core, "%s", (char *)title);
    MUST(host.set_timeout(runtime, (struct task){step, "one", "one"}, 1));
    MUST(host.set_timeout(runtime, (struct task){step, "zero", "zero"}, 0));
}

static void run_in_node(struct options options)
{
    static struct runtime runtime;

    MUST(runtime_init(&runtime, options));
    host = (struct host){&runtime.loop.core, &runtime.promises, set_timeout};
    MUST(runtime_run(&runtime, (struct task){puzzle, "-- Node", NULL}));
    runtime_destroy(&runtime);
}

static int set_web_timeout(struct runtime *runtime, struct task task,
                           double delay)
{
    struct web_timeouts *timeouts = &browser_of(runtime)->timeouts;

    return web_timeout_start(timeouts, task, delay) != NULL ? 0 : -ENOMEM;
}

static void run_in_browser(struct options options)
{
    static struct browser browser;

    browser_init(&browser, options);
    host = (struct host){&browser.core, &browser.promises, set_web_timeout};
    MUST(browser_run(&browser, (struct task){puzzle, "-- a browser", NULL}));
    browser_destroy(&browser);
}

int main(int argc, char **argv)
{
    struct demo demo;
    struct options options = demo_options(&demo, argc, argv);

    run_in_node(options);
    run_in_browser(options);
    return 0;
}
