#include "sample.h"

static void on_message(struct loop *loop, struct wakeup *wakeup)
{
    print_line(&loop->core, "%s", (char *)wakeup->context);
}

static struct wakeup a = {.callback = on_message, .context = "a"};
static struct wakeup b = {.callback = on_message, .context = "b"};

static void close_both(struct runtime *runtime, void *wakeups)
{
    console_log(runtime, "immediate");
    wakeup_stop(wakeups, &a);
    wakeup_stop(wakeups, &b);
}

void script(struct runtime *runtime, void *context)
{
    struct wakeups *wakeups = &runtime->loop.wakeups;

    (void)context;
    MUST(wakeup_start(wakeups, &a));
    MUST(wakeup_start(wakeups, &b));
    MUST(set_immediate(runtime,
                       (struct task){close_both, wakeups, "immediate"}));
    wakeup_send(wakeups, &b);
    wakeup_send(wakeups, &a);
    console_log(runtime, "sent");
}
