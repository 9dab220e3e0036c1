/** @file
 * An idle hook stops the loop. How much still runs?
 */
#include "demo.h"
#include "loop.h"

static void on_idle(struct loop *loop, struct hook *hook)
{
    print_line(&loop->core, "idle");
    hook_stop(&loop->idle, hook);
    loop_stop(loop);
    print_line(&loop->core, "stop called");
}

static void on_check(struct loop *loop, struct hook *hook)
{
    (void)hook;
    print_line(&loop->core, "check");
}

static void on_timer(struct loop *loop, struct timer *timer)
{
    (void)timer;
    print_line(&loop->core, "timer");
}

int main(int argc, char **argv)
{
    struct demo demo;
    struct loop loop;
    struct hook idle = {.callback = on_idle};
    struct hook check = {.callback = on_check};
    struct timer timer = {.callback = on_timer};

    MUST(loop_init(&loop, demo_options(&demo, argc, argv)));
    MUST(hook_start(&loop.idle, &idle));
    MUST(hook_start(&loop.check, &check));
    MUST(timer_start(&loop.timers, &timer, 60000));

    print_line(&loop.core, "returned %d", loop_run(&loop));
    loop_destroy(&loop);
    return 0;
}
