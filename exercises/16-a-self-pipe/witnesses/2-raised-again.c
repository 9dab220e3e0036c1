#include "sample.h"
#include "with_children.h"

static void on_sighup(struct loop *loop, struct signal_watcher *watcher)
{
    static int heard;

    print_line(&loop->core, "%s", watcher->name);
    if (++heard < 2) {
        raise(SIGHUP);
    }
}

static void first(struct runtime *runtime, void *label)
{
    print_label(runtime, label);
    MUST(set_immediate(runtime, say("b")));
}

void script(struct runtime *runtime, void *context)
{
    static struct signal_watcher watcher = {
        .callback = on_sighup, .number = SIGHUP, .name = "SIGHUP"};

    (void)context;
    handle_unref(&runtime->loop.core, &watcher.handle);
    MUST(signal_start(use_children(runtime)->signals, &watcher));
    MUST(set_immediate(runtime, (struct task){first, "a", "a"}));
    raise(SIGHUP);
}
