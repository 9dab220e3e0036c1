#include "sample.h"

static int encores;

static void before_exit(struct runtime *runtime, void *label)
{
    print_label(runtime, label);
    if (encores-- > 0) {
        MUST(set_timeout(runtime, say("encore"), 10));
    }
}

static void last_words(struct runtime *runtime, void *label)
{
    print_label(runtime, label);
    MUST(set_timeout(runtime, say("timeout"), 0));
    MUST(next_tick(runtime, say("tick")));
    MUST(queue_microtask(runtime, say("microtask")));
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    encores = 1;
    process_on(runtime, ON_BEFORE_EXIT,
               (struct task){before_exit, "beforeExit", "beforeExit"});
    process_on(runtime, ON_EXIT, (struct task){last_words, "exit", "exit"});
}
