/* Nothing here times a callback. The poller totals the time that it spends
 * waiting, and all the rest counts as busy, whatever it was spent on. */
#include "utilization.h"

#include "timekeeping.h"

struct utilization_mark utilization_now(struct poller *poller)
{
    poller_measure_idle(poller);
    core_refresh_time(poller->core);
    return (struct utilization_mark){poller->core->now, poller->idle_time};
}

double utilization_between(struct utilization_mark from,
                           struct utilization_mark to)
{
    uint64_t elapsed = to.time - from.time;
    uint64_t idle = to.idle - from.idle;

    return elapsed > 0 ? (double)(elapsed - idle) / (double)elapsed : 0;
}
