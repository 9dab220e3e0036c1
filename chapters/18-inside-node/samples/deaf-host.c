/* A host that only watches its guest's descriptor. */
#include "toy.h"

static struct toy toy;

static void on_readable(struct loop *loop, struct watcher *watcher, int ready)
{
    MUST(ready);
    toy_run_turn(&toy.guest, true);
    watcher_stop(&loop->poller, watcher);
}

static void give_up(struct loop *loop, struct timer *timer)
{
    (void)timer;
    print_line(&loop->core, "a minute has passed");
    loop_stop(loop);
}

static void read_and_watch(struct runtime *runtime, struct watcher *watcher)
{
    toy_open(&toy, runtime);
    toy_read(&toy, say("the read is done"));
    *watcher = (struct watcher){.callback = on_readable, .fd = toy.guest.fd};
    MUST(watcher_start(&runtime->loop.poller, watcher, READABLE));
}

int main(int argc, char **argv)
{
    struct demo demo;
    struct runtime runtime;
    struct watcher watcher;
    struct timer patience = {.callback = give_up};

    MUST(runtime_init(&runtime, demo_options(&demo, argc, argv)));
    read_and_watch(&runtime, &watcher);
    MUST(timer_start(&runtime.loop.timers, &patience, 60000));
    MUST(loop_run(&runtime.loop));
    runtime_destroy(&runtime);
    toy_close(&toy);
    return 0;
}
