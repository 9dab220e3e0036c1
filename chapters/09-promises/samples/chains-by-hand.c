/** @file
 * The two chains with no promises: each step queues the next.
 */
#include "demo.h"
#include "runtime.h"

static void step(struct runtime *runtime, void *context)
{
    char **labels = context;

    console_log(runtime, "%s", labels[0]);
    if (labels[1] != NULL) {
        MUST(queue_microtask(runtime, (struct task){step, labels + 1, NULL}));
    }
}

static void script(struct runtime *runtime, void *context)
{
    static char *a[] = {"A1", "A2", NULL};
    static char *b[] = {"B1", "B2", "B3", "B4", NULL};

    (void)context;
    MUST(queue_microtask(runtime, (struct task){step, a, NULL}));
    MUST(queue_microtask(runtime, (struct task){step, b, NULL}));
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
