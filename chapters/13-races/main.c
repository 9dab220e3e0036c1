/** @file
 * Every order of a puzzle that is often said to have just one.
 */
#include "demo.h"
#include "explore.h"

static void print_label(struct runtime *runtime, void *label)
{
    MUST(console_log(runtime, "%s", (char *)label));
}

static struct task say(char *label)
{
    return (struct task){print_label, label, label};
}

static void first_immediate(struct runtime *runtime, void *label)
{
    print_label(runtime, label);
    MUST(set_timeout(runtime, say("setTimeout1"), 0));
}

static void first_timer(struct runtime *runtime, void *label)
{
    print_label(runtime, label);
    MUST(set_immediate(runtime, say("setImmediate2")));
}

static void outer(struct runtime *runtime, void *context)
{
    struct task immediate = {first_immediate, "setImmediate1", "setImmediate1"};
    struct task timer = {first_timer, "setTimeout2", "setTimeout2"};

    (void)context;
    MUST(set_immediate(runtime, immediate));
    MUST(set_timeout(runtime, timer, 0));
}

static void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(set_timeout(runtime, (struct task){outer, NULL, "outer"}, 1000));
}

static int run(struct runtime *runtime, void *context)
{
    return runtime_run(runtime, (struct task){script, context, NULL});
}

/** Reports every order; or, with `--trace`, shows how the last comes about. */
int main(int argc, char **argv)
{
    struct demo demo;
    struct tracer tracer = demo_options(&demo, argc, argv).tracer;
    struct explorer explorer;

    explorer_init(&explorer, (struct program){.run = run});
    MUST(explorer_run(&explorer));
    if (tracer.report == NULL) {
        explorer_print_report(&explorer);
    } else {
        const struct order *last =
            explorer_order(&explorer, explorer.orders.count - 1);

        MUST(explorer_replay(&explorer, last, tracer));
    }
    explorer_destroy(&explorer);
    return 0;
}
