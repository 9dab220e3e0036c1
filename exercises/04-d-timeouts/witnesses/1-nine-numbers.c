#include "sample.h"

static void fan_out(struct runtime *runtime, void *context)
{
    char **labels = context;

    print_label(runtime, labels[0]);
    MUST(set_timeout(runtime, say(labels[1]), 100));
    MUST(set_immediate(runtime, say(labels[2])));
    MUST(next_tick(runtime, say(labels[3])));
}

void script(struct runtime *runtime, void *context)
{
    static char *first[] = {"1", "2", "3", "4"};
    static char *second[] = {"5", "6", "7", "8"};

    (void)context;
    MUST(set_immediate(runtime, (struct task){fan_out, first, "1"}));
    MUST(next_tick(runtime, (struct task){fan_out, second, "5"}));
    print_label(runtime, "9");
}
