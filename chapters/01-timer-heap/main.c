/** @file
 * Four kitchen timers: they fire by deadline, and ties go by start order.
 */
#include "demo.h"
#include "loop.h"

static void announce(struct loop *loop, struct timer *timer)
{
    const char *dish = timer->context;

    print_line(&loop->core, "%s", dish);
}

static void cook(struct loop *loop, struct timer *timer, char *dish,
                 uint64_t delay)
{
    *timer = (struct timer){.callback = announce, .context = dish};
    trace_name(&loop->core, timer, dish);
    MUST(timer_start(&loop->timers, timer, delay));
}

int main(int argc, char **argv)
{
    struct demo demo;
    struct loop loop;
    struct timer eggs, toast, tea, porridge;

    MUST(loop_init(&loop, demo_options(&demo, argc, argv)));

    cook(&loop, &eggs, "eggs", 300);
    cook(&loop, &toast, "toast", 100);
    cook(&loop, &tea, "tea", 100);
    cook(&loop, &porridge, "porridge", 200);
    timer_stop(&loop.timers, &porridge);
    print_line(&loop.core, "table laid");

    MUST(loop_run(&loop));
    loop_destroy(&loop);
    return 0;
}
