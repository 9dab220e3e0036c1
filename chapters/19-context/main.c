/* Two requests share one storage. samples/two-requests.js is its twin. */
#include "context.h"
#include "demo.h"
#include "runtime.h"

static struct storage user;

static void print_with_user(struct runtime *runtime, void *label)
{
    struct value name = storage_get(&user);

    console_log(runtime, "%s %s", (char *)label,
                name.kind == VALUE_TEXT ? name.text : "undefined");
}

static struct task say(char *label)
{
    return (struct task){print_with_user, label, label};
}

static struct outcome on_ready(struct runtime *runtime, struct value value,
                               void *label)
{
    print_with_user(runtime, label);
    return returns(value);
}

static void alice(struct runtime *runtime, void *ready)
{
    MUST(set_timeout(runtime, say("timer"), 10));
    promise_then(ready, (struct handler){on_ready, "then", "then"});
}

static void bob(struct runtime *runtime, void *ready)
{
    MUST(next_tick(runtime, say("tick")));
    promise_resolve(ready, UNDEFINED);
}

static void script(struct runtime *runtime, void *context)
{
    struct promise *ready = promise_new(&runtime->promises);

    (void)context;
    storage_init(&user, &runtime->promises);
    MUST(storage_run(&user, text_value("Alice"),
                     (struct task){alice, ready, NULL}));
    MUST(
        storage_run(&user, text_value("Bob"), (struct task){bob, ready, NULL}));
    print_with_user(runtime, "script");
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
