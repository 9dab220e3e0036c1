/** @file
 * The timers workload, on libev.
 */
#include "side.h"

#include <ev.h>
#include <stdlib.h>

static void on_timer(struct ev_loop *loop, ev_timer *timer, int events)
{
    (void)loop;
    (void)timer;
    (void)events;
    progress.done++;
}

static double next_seconds(void)
{
    return (double)next_delay() / 1000;
}

/** libev's quickest way: the timer moves in the heap, without leaving it. */
static void restart(struct ev_loop *loop, ev_timer *timer, double seconds)
{
    timer->repeat = seconds;
    ev_timer_again(loop, timer);
    timer->repeat = 0;
}

static void run_timers(void)
{
    ev_timer *timers = allocate(progress.count, sizeof *timers);
    struct ev_loop *loop = ev_loop_new(EVFLAG_AUTO);

    stopwatch_start();
    for (size_t i = 0; i < progress.count; i++) {
        ev_timer_init(&timers[i], on_timer, next_seconds(), 0);
        ev_timer_start(loop, &timers[i]);
    }
    for (size_t i = 0; i < progress.count; i++) {
        restart(loop, &timers[i], next_seconds());
    }
    for (size_t i = 0; i < progress.count; i += 2) {
        ev_timer_stop(loop, &timers[i]);
    }
    sleep_past_delays();
    ev_run(loop, 0);
    stopwatch_stop();
    ev_loop_destroy(loop);
    free(timers);
}

const struct routine routines[] = {{"timers", run_timers}, {NULL, NULL}};
