/** @file
 * A timer counts from the cached time, however old that is.
 */
#include "demo.h"
#include "loop.h"

static void ring(struct loop *loop, struct timer *timer)
{
    const uint64_t *began = timer->context;

    print_line(&loop->core, "rang at %d ms", (int)(loop->core.now - *began));
}

int main(int argc, char **argv)
{
    struct demo demo;
    struct loop loop;

    MUST(loop_init(&loop, demo_options(&demo, argc, argv)));

    uint64_t began = loop.core.now;
    struct timer stale = {.callback = ring, .context = &began};
    struct timer fresh = {.callback = ring, .context = &began};

    core_block(&loop.core, 80); /* Slow code. */
    MUST(timer_start(&loop.timers, &stale, 100));
    core_update_time(&loop.core, READ_BY_PROGRAM);
    MUST(timer_start(&loop.timers, &fresh, 100));

    MUST(loop_run(&loop));
    loop_destroy(&loop);
    return 0;
}
