/*
 * Your timers. Starting one only makes a note; the loop does all the waiting.
 * README.md, beside this file, has the rules.
 */
#include "timers.h"

#include "callbacks.h"
#include "queue_names.h"
#include "timekeeping.h"

#include <errno.h>
#include <limits.h>

void timers_init(struct timers *timers, struct core *core)
{
    *timers = (struct timers){.core = core};
}

void timers_destroy(struct timers *timers)
{
    heap_destroy(&timers->heap);
}

/** A sum that wrapped round would turn "never" into "at once". */
static uint64_t deadline_after(uint64_t now, uint64_t delay)
{
    return delay > UINT64_MAX - now ? UINT64_MAX : now + delay;
}

/** Bookkeeping for a timer that has just been given a place in the heap. */
static void mark_started(struct core *core, struct timer *timer, uint64_t due)
{
    if (timer->handle.active) {
        TRACE(core, .kind = TRACE_REMOVE, .queue = QUEUE_TIMERS,
              .subject = timer);
    }
    handle_set_active(core, &timer->handle, true);
    TRACE(core, .kind = TRACE_ADD, .queue = QUEUE_TIMERS, .subject = timer,
          .due = due);
}

/** The same for one that has left. `why` is TRACE_RUN or TRACE_REMOVE. */
static void mark_stopped(struct core *core, struct timer *timer,
                         enum trace_kind why)
{
    handle_set_active(core, &timer->handle, false);
    TRACE(core, .kind = why, .queue = QUEUE_TIMERS, .subject = timer);
}

static void call_back(struct core *core, struct timer *timer)
{
    RUN_CALLBACK(core, timer->callback(core->loop, timer));
}

int timer_start(struct timers *timers, struct timer *timer, uint64_t delay)
{
    /* TODO: the timer is due in `delay` ms. */
    return 0;
}

void timer_stop(struct timers *timers, struct timer *timer)
{
    /* TODO: the timer is not to fire. */
}

int timers_next_delay(const struct timers *timers)
{
    /* TODO: how long may the loop sleep? */
    return -1;
}

void timers_run(struct timers *timers)
{
    uint64_t now = core_begin_timers_pass(timers->core); /* Reads the clock. */

    /* TODO: fire what is due. */
    (void)now; /* Delete this line once you use `now`. */
}
