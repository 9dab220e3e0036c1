/* A message is put in a variable, and the listener is woken. */
#include "demo.h"
#include "loop.h"

static const char *slot;

static void on_wakeup(struct loop *loop, struct wakeup *wakeup)
{
    print_line(&loop->core, "heard %s", slot);
    wakeup_stop(&loop->wakeups, wakeup);
}

static void post(struct loop *loop, struct wakeup *wakeup, const char *message)
{
    slot = message;
    wakeup_send(&loop->wakeups, wakeup);
}

int main(int argc, char **argv)
{
    struct demo demo;
    struct loop loop;
    struct wakeup wakeup = {.callback = on_wakeup};

    MUST(loop_init(&loop, demo_options(&demo, argc, argv)));
    MUST(wakeup_start(&loop.wakeups, &wakeup));
    post(&loop, &wakeup, "one");
    post(&loop, &wakeup, "two");
    post(&loop, &wakeup, "three");
    MUST(loop_run(&loop));
    loop_destroy(&loop);
    return 0;
}
