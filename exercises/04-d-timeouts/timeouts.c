/*
 * Your timeouts, which are behind setTimeout. README.md, beside this file, has
 * the rules.
 */
#include "timeouts.h"

#include "delay.h"
#include "queue_names.h"
#include "timekeeping.h"

#include <errno.h>
#include <stdlib.h>

void timeouts_init(struct timeouts *timeouts, struct scope *scope,
                   struct timers *timers)
{
    *timeouts = (struct timeouts){.scope = scope, .timers = timers};
    list_init(&timeouts->owned);
}

void timeouts_destroy(struct timeouts *timeouts)
{
    struct link *link;

    while ((link = list_shift(&timeouts->owned)) != NULL) {
        free(CONTAINER_OF(link, struct timeout, owned));
    }
}

/** Frees a timeout if timeouts_add() allocated it. */
static void free_if_owned(struct timeout *timeout)
{
    if (link_is_listed(&timeout->owned)) {
        link_remove(&timeout->owned);
        free(timeout);
    }
}

/** Tells the trace that a task has begun to wait for `wait` ms. */
static void trace_start(struct core *core, struct task task, uint32_t wait)
{
    TRACE(core, .kind = TRACE_ADD, .queue = QUEUE_TIMEOUTS,
          .subject = task.context, .text = task.name, .due = core->now + wait);
}

static void on_timer(struct loop *loop, struct timer *timer)
{
    /* TODO: a timeout's time has come. */
}

int timeout_start(struct timeouts *timeouts, struct timeout *timeout,
                  struct task task, double delay)
{
    struct core *core = timeouts->scope->core;

    /* TODO: have the task run later. The next line is only for --trace. */
    trace_start(core, task, effective_delay(delay));
    return 0;
}

void timeout_clear(struct timeouts *timeouts, struct timeout *timeout)
{
    /* TODO: the task is not to run. The next line is only for --trace. */
    trace_task(timeouts->scope, TRACE_REMOVE, QUEUE_TIMEOUTS, timeout->task);
}

int timeouts_add(struct timeouts *timeouts, struct task task, double delay)
{
    struct timeout *timeout = calloc(1, sizeof *timeout);

    if (timeout == NULL) {
        return -ENOMEM;
    }
    int error = timeout_start(timeouts, timeout, task, delay);

    if (error < 0) {
        free(timeout);
        return error;
    }
    list_append(&timeouts->owned, &timeout->owned);
    return 0;
}
