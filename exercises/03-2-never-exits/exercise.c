#include "exercise.h"

static void save(struct loop *loop, struct timer *timer)
{
    (void)timer;
    print_line(&loop->core, "saved");
}

int autosave_start(struct loop *loop, struct timer *timer, uint64_t period)
{
    *timer = (struct timer){.callback = save, .repeat = period};
    return timer_start(&loop->timers, timer, period);
}
