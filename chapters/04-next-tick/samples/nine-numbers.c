#include "sample.h"

struct labels {
    char *own, *via_timer, *via_immediate, *via_tick;
};

static void fan_out(struct runtime *runtime, void *context)
{
    const struct labels *labels = context;

    console_log(runtime, "%s", labels->own);
    MUST(set_timeout(runtime, say(labels->via_timer), 100));
    MUST(set_immediate(runtime, say(labels->via_immediate)));
    MUST(next_tick(runtime, say(labels->via_tick)));
}

void script(struct runtime *runtime, void *context)
{
    /* Static, because the tasks run after this function has returned. */
    static struct labels first = {"1", "2", "3", "4"};
    static struct labels second = {"5", "6", "7", "8"};

    (void)context;
    MUST(set_immediate(runtime, (struct task){fan_out, &first, "1"}));
    MUST(next_tick(runtime, (struct task){fan_out, &second, "5"}));
    console_log(runtime, "9");
}
