/** @file
 * Callbacks all round the turn, and a loop that ends with handles still active.
 */
#include "demo.h"
#include "loop.h"

static void say(struct loop *loop, const char *what)
{
    print_line(&loop->core, "turn %d, %s", (int)loop->core.turn, what);
}

static void on_hook(struct loop *loop, struct hook *hook)
{
    say(loop, hook->context);
}

static void on_timer(struct loop *loop, struct timer *timer)
{
    say(loop, timer->context);
}

static void on_closed(struct loop *loop, struct closing *closing)
{
    (void)closing;
    say(loop, "close: the idle hook is gone");
}

static void on_idle(struct loop *loop, struct hook *hook)
{
    say(loop, "idle: closing myself");
    MUST(close_hook(&loop->closings, &loop->idle, hook, hook->context));
}

int main(int argc, char **argv)
{
    struct demo demo;
    struct loop loop;
    struct closing farewell = {.callback = on_closed};
    struct hook once = {.callback = on_idle, .context = &farewell};
    struct hook before = {.callback = on_hook,
                          .context = "prepare: about to poll"};
    struct hook after = {.callback = on_hook,
                         .context = "check: back from poll"};
    struct timer early = {.callback = on_timer,
                          .context = "timers: already due"};
    struct timer late = {.callback = on_timer,
                         .context = "timers: 200 ms are up"};

    MUST(loop_init(&loop, demo_options(&demo, argc, argv)));
    trace_name(&loop.core, &farewell, "farewell");
    trace_name(&loop.core, &once, "once");
    trace_name(&loop.core, &before, "before");
    trace_name(&loop.core, &after, "after");
    trace_name(&loop.core, &early, "early");
    trace_name(&loop.core, &late, "late");

    MUST(hook_start(&loop.check, &after));
    MUST(hook_start(&loop.prepare, &before));
    MUST(hook_start(&loop.idle, &once));
    MUST(timer_start(&loop.timers, &late, 200));
    MUST(timer_start(&loop.timers, &early, 0));

    /* Without these two lines the loop would never end. */
    handle_unref(&loop.core, &before.handle);
    handle_unref(&loop.core, &after.handle);

    MUST(loop_run(&loop));
    loop_destroy(&loop);
    return 0;
}
