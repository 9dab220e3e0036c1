#include "sample.h"
#include "with_children.h"

static void on_signal(struct loop *loop, struct signal_watcher *watcher)
{
    print_line(&loop->core, "%s", watcher->name);
}

void script(struct runtime *runtime, void *context)
{
    static struct signal_watcher watchers[] = {
        {.callback = on_signal, .number = SIGHUP, .name = "SIGHUP"},
        {.callback = on_signal, .number = SIGTERM, .name = "SIGTERM"}};
    struct signals *signals = use_children(runtime)->signals;

    (void)context;
    for (int i = 0; i < 2; i++) {
        handle_unref(&runtime->loop.core, &watchers[i].handle);
        MUST(signal_start(signals, &watchers[i]));
    }
    MUST(set_immediate(runtime, say("immediate")));
    raise(SIGTERM);
    raise(SIGHUP);
    console_log(runtime, "script");
}
