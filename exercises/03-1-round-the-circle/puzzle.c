#include "demo.h"
#include "loop.h"

static void on_hook(struct loop *loop, struct hook *hook)
{
    print_line(&loop->core, "%s", (char *)hook->context);
}

static void on_timer(struct loop *loop, struct timer *timer)
{
    print_line(&loop->core, "%s", (char *)timer->context);
}

static void on_closed(struct loop *loop, struct closing *closing)
{
    print_line(&loop->core, "%s", (char *)closing->context);
}

int main(int argc, char **argv)
{
    struct demo demo;
    struct loop loop;
    struct hook ant = {.callback = on_hook, .context = "ant"};
    struct hook bee = {.callback = on_hook, .context = "bee"};
    struct hook cat = {.callback = on_hook, .context = "cat"};
    struct hook dog = {.callback = on_hook, .context = "dog"};
    struct timer elk = {.callback = on_timer, .context = "elk"};
    struct timer fox = {.callback = on_timer, .context = "fox"};
    struct closing gnu = {.callback = on_closed, .context = "gnu"};
    struct closing hen = {.callback = on_closed, .context = "hen"};

    MUST(loop_init(&loop, demo_options(&demo, argc, argv)));
    MUST(hook_start(&loop.check, &ant));
    MUST(hook_start(&loop.check, &bee));
    MUST(hook_start(&loop.prepare, &cat));
    MUST(hook_start(&loop.idle, &dog));
    MUST(timer_start(&loop.timers, &elk, 50));
    MUST(timer_start(&loop.timers, &fox, 0));

    handle_unref(&loop.core, &ant.handle);
    handle_unref(&loop.core, &bee.handle);
    MUST(close_hook(&loop.closings, &loop.prepare, &cat, &gnu));
    MUST(close_hook(&loop.closings, &loop.idle, &dog, &hen));

    MUST(loop_run(&loop));
    loop_destroy(&loop);
    return 0;
}
