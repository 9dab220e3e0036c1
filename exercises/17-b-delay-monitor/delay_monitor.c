/*
 * A timer that notes how long it has been since its last beat.
 */
#include "delay_monitor.h"

#include "timekeeping.h"

#include <errno.h>

static void on_beat(struct loop *loop, struct timer *timer)
{
    /* TODO */
}

int delay_monitor_start(struct delay_monitor *monitor, struct timers *timers,
                        uint64_t resolution)
{
    /* TODO */
    return 0;
}

void delay_monitor_stop(struct delay_monitor *monitor)
{
    /* TODO */
}
