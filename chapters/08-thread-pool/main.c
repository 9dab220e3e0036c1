/** @file
 * A timeout and an immediate, both made by the callback of a file read.
 */
#include "demo.h"
#include "runtime.h"

static void print_label(struct runtime *runtime, void *label)
{
    console_log(runtime, "%s", (char *)label);
}

static void after_read(struct runtime *runtime,
                       const struct file_result *result, void *context)
{
    (void)context;
    demo_must(result->error, "cannot read " __FILE__);
    console_log(runtime, "the callback runs in %s", runtime->loop.core.phase);
    MUST(set_timeout(runtime, (struct task){print_label, "1", "1"}, 0));
    MUST(set_immediate(runtime, (struct task){print_label, "2", "2"}));
}

static void script(struct runtime *runtime, void *context)
{
    (void)context;
    /* The compiler puts this file's own path in place of __FILE__. */
    MUST(read_file(runtime, __FILE__,
                   (struct file_task){after_read, NULL, "after_read"}));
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
