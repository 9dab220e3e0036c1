#include "sample.h"

static void on_message(struct loop *loop, struct wakeup *port)
{
    static int heard;

    print_line(&loop->core, "heard %d", ++heard);
    if (heard < 3) {
        wakeup_send(&loop->wakeups, port);
    } else {
        wakeup_stop(&loop->wakeups, port);
    }
}

void script(struct runtime *runtime, void *context)
{
    static struct wakeup port = {.callback = on_message};

    (void)context;
    MUST(wakeup_start(&runtime->loop.wakeups, &port));
    wakeup_send(&runtime->loop.wakeups, &port);
}
