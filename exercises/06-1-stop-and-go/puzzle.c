#include "demo.h"
#include "loop.h"

static void on_check(struct loop *loop, struct hook *hook)
{
    (void)hook;
    print_line(&loop->core, "check");
}

static void ring_and_stop(struct loop *loop, struct timer *timer)
{
    print_line(&loop->core, "%s", (char *)timer->context);
    loop_stop(loop);
}

int main(int argc, char **argv)
{
    struct demo demo;
    struct loop loop;
    struct hook check = {.callback = on_check};
    struct timer red = {.callback = ring_and_stop, .context = "red"};
    struct timer amber = {.callback = ring_and_stop, .context = "amber"};
    struct timer green = {.callback = ring_and_stop, .context = "green"};

    MUST(loop_init(&loop, demo_options(&demo, argc, argv)));
    MUST(hook_start(&loop.check, &check));
    handle_unref(&loop.core, &check.handle);
    MUST(timer_start(&loop.timers, &red, 0));
    MUST(timer_start(&loop.timers, &amber, 0));
    MUST(timer_start(&loop.timers, &green, 500));

    loop_stop(&loop);
    print_line(&loop.core, "%d", loop_run_mode(&loop, RUN_DEFAULT));
    print_line(&loop.core, "%d", loop_run_mode(&loop, RUN_DEFAULT));
    print_line(&loop.core, "%d", loop_run_mode(&loop, RUN_NOWAIT));
    print_line(&loop.core, "%d", loop_run_mode(&loop, RUN_ONCE));
    loop_destroy(&loop);
    return 0;
}
