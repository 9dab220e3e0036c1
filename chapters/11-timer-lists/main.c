/** @file
 * Three late timeouts run list by list. Then a pulse keeps a watchdog quiet.
 */
#include "demo.h"
#include "runtime.h"

static struct timeout pulse, watchdog;

static void print_label(struct runtime *runtime, void *label)
{
    console_log(runtime, "%s", (char *)label);
}

static struct task say(char *label)
{
    return (struct task){print_label, label, label};
}

static void beat(struct runtime *runtime, void *context)
{
    static int beats;

    (void)context;
    console_log(runtime, "beat %d", ++beats);
    MUST(timeout_refresh(&runtime->timeouts, &watchdog));
    if (beats == 3) {
        timeout_clear(&runtime->timeouts, &pulse);
    }
}

static void start_pulse(struct runtime *runtime, void *label)
{
    print_label(runtime, label);
    MUST(interval_start(&runtime->timeouts, &pulse,
                        (struct task){beat, NULL, "pulse"}, 40));
    MUST(timeout_start(&runtime->timeouts, &watchdog, say("no pulse"), 100));
}

static void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(set_timeout(runtime, say("A"), 10));
    MUST(set_timeout(runtime, (struct task){start_pulse, "B", "B"}, 15));
    core_block(&runtime->loop.core, 50);
    MUST(set_timeout(runtime, say("C"), 10));
    core_block(&runtime->loop.core, 50);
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
