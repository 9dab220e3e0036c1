/** @file
 * Two chains side by side. One of them returns a promise, and falls behind.
 */
#include "demo.h"
#include "runtime.h"

#include <errno.h>

static struct outcome print_label(struct runtime *runtime, struct value value,
                                  void *label)
{
    console_log(runtime, "%s", (char *)label);
    return returns(value);
}

static struct handler say(char *label)
{
    return (struct handler){print_label, label, label};
}

static struct outcome return_a_promise(struct runtime *runtime,
                                       struct value value, void *label)
{
    print_label(runtime, value, label);
    return returns(promise_value(promise_resolved(&runtime->promises, value)));
}

static void script(struct runtime *runtime, void *context)
{
    struct promise *a = promise_resolved(&runtime->promises, UNDEFINED);
    struct promise *b = promise_resolved(&runtime->promises, UNDEFINED);

    (void)context;
    a = promise_then(a, (struct handler){return_a_promise, "A1", "A1"});
    a = promise_then(a, say("A2"));

    b = promise_then(b, say("B1"));
    b = promise_then(b, say("B2"));
    b = promise_then(b, say("B3"));
    b = promise_then(b, say("B4"));
    MUST(a != NULL && b != NULL ? 0 : -ENOMEM);
}

int main(int argc, char **argv)
{
    struct demo demo;
    struct runtime runtime;

    MUST(runtime_init(&runtime, demo_options(&demo, argc, argv)));
    MUST(runtime_run(&runtime, (struct task){.run = script}));
    runtime_destroy(&runtime);
    return 0;
}
