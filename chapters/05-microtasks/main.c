/** @file
 * Ticks and microtasks take turns, a whole queue at a time.
 */
#include "demo.h"
#include "runtime.h"

static void print_label(struct runtime *runtime, void *label)
{
    console_log(runtime, "%s", (char *)label);
}

static struct task say(char *label)
{
    return (struct task){print_label, label, label};
}

static void first_tick(struct runtime *runtime, void *label)
{
    print_label(runtime, label);
    MUST(queue_microtask(runtime, say("m2")));
    MUST(next_tick(runtime, say("t2")));
}

static void first_microtask(struct runtime *runtime, void *label)
{
    print_label(runtime, label);
    MUST(next_tick(runtime, say("t3")));
    MUST(queue_microtask(runtime, say("m3")));
}

static void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(set_immediate(runtime, say("immediate")));
    MUST(queue_microtask(runtime, (struct task){first_microtask, "m1", "m1"}));
    MUST(next_tick(runtime, (struct task){first_tick, "t1", "t1"}));
    console_log(runtime, "script");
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
