/*
 * Timeouts of equal delay share a list, which is therefore always in order of
 * deadline. Starting, refreshing and clearing are a few pointer writes. One
 * loop timer waits for whichever list expires first; when it fires,
 * timeouts_pass.c decides what is due. The timer is referenced while any
 * waiting timeout is.
 */
#include "timeouts_parts.h"

#include "delay.h"
#include "queue_names.h"
#include "snapshots.h"
#include "timekeeping.h"

#include <errno.h>
#include <stdlib.h>

#define NEVER UINT64_MAX

/** Adds a waiting timeout to the count (+1), or takes it off (-1). */
static void count_reference(struct timeouts *timeouts,
                            const struct timeout *timeout, int change)
{
    if (timeout->unreferenced || !link_is_listed(&timeout->link)) {
        return;
    }
    timeouts->referenced += (size_t)change;
    if (timeouts->referenced > 0) {
        handle_ref(timeouts->scope->core, &timeouts->timer.handle);
    } else {
        handle_unref(timeouts->scope->core, &timeouts->timer.handle);
    }
}

static void leave_list(struct timeouts *timeouts, struct timeout *timeout)
{
    count_reference(timeouts, timeout, -1);
    link_remove(&timeout->link);
}

/** Takes a timeout out of its list, if it is in one, without running it. */
static void withdraw(struct timeouts *timeouts, struct timeout *timeout)
{
    if (link_is_listed(&timeout->link)) {
        leave_list(timeouts, timeout);
        trace_task(timeouts->scope, TRACE_REMOVE, QUEUE_TIMEOUTS,
                   timeout->task);
    }
}

static void join_list(struct timeouts *timeouts, struct timer_list *list,
                      struct timeout *timeout, uint64_t start)
{
    withdraw(timeouts, timeout);
    timeout->start = start;
    list_append(&list->timeouts, &timeout->link);
    count_reference(timeouts, timeout, +1);
    TRACE(timeouts->scope->core, .kind = TRACE_ADD, .queue = QUEUE_TIMEOUTS,
          .subject = timeout->task.context, .text = timeout->task.name,
          .due = start + timeout->delay);
}

/** Only a new list can need the loop's timer to fire sooner. */
static struct timer_list *new_list(struct timeouts *timeouts, uint64_t start,
                                   uint32_t delay)
{
    uint64_t expiry = start + delay;

    if (expiry < timeouts->next_expiry) {
        if (timer_start(timeouts->timers, &timeouts->timer, delay) < 0) {
            return NULL;
        }
        timeouts->next_expiry = expiry;
    }
    return timer_lists_add(&timeouts->lists, delay, expiry);
}

void timeouts_delete_list(struct timeouts *timeouts, struct timer_list *list)
{
    if (timeouts->pass.list == list) {
        timeouts->pass.list = NULL;
    }
    timer_lists_delete(&timeouts->lists, list);
}

int timeout_refresh(struct timeouts *timeouts, struct timeout *timeout)
{
    if (timeout->task.run == NULL) {
        return 0;
    }
    /* The cached time may be as old as the whole script. */
    uint64_t start = core_timeout_start(timeouts->scope->core);
    struct timer_list *list =
        timer_lists_find(&timeouts->lists, timeout->delay);

    if (list == NULL) {
        list = new_list(timeouts, start, timeout->delay);
    }
    if (list == NULL) {
        return -ENOMEM;
    }
    if (!link_is_listed(&timeout->link) && timeouts->pass.beating != timeout) {
        snapshot_save(timeouts->scope, &timeout->snapshot);
    }
    join_list(timeouts, list, timeout, start);
    return 0;
}

int timeout_start(struct timeouts *timeouts, struct timeout *timeout,
                  struct task task, double delay)
{
    if (task.run == NULL) {
        return -EINVAL;
    }
    timeout_clear(timeouts, timeout);
    *timeout = (struct timeout){.task = task, .delay = effective_delay(delay)};
    return timeout_refresh(timeouts, timeout);
}

int interval_start(struct timeouts *timeouts, struct timeout *interval,
                   struct task task, double delay)
{
    int error = timeout_start(timeouts, interval, task, delay);

    if (error == 0) {
        interval->repeats = true;
    }
    return error;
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

/** An interval in mid-beat keeps its list, so that it can always go back. */
static void delete_list_if_unused(struct timeouts *timeouts, uint32_t delay)
{
    struct timer_list *list = timer_lists_find(&timeouts->lists, delay);
    const struct timeout *beating = timeouts->pass.beating;

    if (list != NULL && list_is_empty(&list->timeouts) &&
        (beating == NULL || beating->delay != delay)) {
        timeouts_delete_list(timeouts, list);
    }
}

void timeout_clear(struct timeouts *timeouts, struct timeout *timeout)
{
    bool in_use = link_is_listed(&timeout->link);

    if (timeouts->pass.timeout == timeout) {
        timeouts->pass.timeout = NULL;
        timeouts->pass.beating = NULL;
        in_use = true;
    }
    withdraw(timeouts, timeout);
    timeout->task.run = NULL;
    snapshot_drop(&timeout->snapshot);
    /* Node bets that an unreferenced timeout's list will be wanted again. */
    if (in_use && !timeout->unreferenced) {
        delete_list_if_unused(timeouts, timeout->delay);
    }
}

void timeout_set_ref(struct timeouts *timeouts, struct timeout *timeout,
                     bool referenced)
{
    count_reference(timeouts, timeout, -1);
    timeout->unreferenced = !referenced;
    count_reference(timeouts, timeout, +1);
}

void timeouts_end_beat(struct timeouts *timeouts)
{
    struct lists_pass *pass = &timeouts->pass;

    if (pass->beating != NULL) {
        join_list(timeouts, pass->list, pass->beating, pass->beat_start);
        pass->beating = NULL;
    }
}

bool timeouts_fire(struct timeouts *timeouts, struct timeout *timeout)
{
    struct task task = timeout->task;

    leave_list(timeouts, timeout);
    snapshot_resume(timeouts->scope, &timeout->snapshot);
    if (timeout->repeats) {
        snapshot_save(timeouts->scope, &timeout->snapshot);
        timeouts->pass.beating = timeout;
        timeouts->pass.beat_start =
            core_update_time(timeouts->scope->core, READ_FOR_INTERVAL);
    } else if (link_is_listed(&timeout->owned)) {
        link_remove(&timeout->owned);
        free(timeout);
    }
    bool returned = scope_run(timeouts->scope, QUEUE_TIMEOUTS, task);

    timeouts_end_beat(timeouts);
    timeouts->pass.timeout = NULL;
    return returned;
}

static void set_timer_for_first_list(struct timeouts *timeouts)
{
    const struct heap_entry *first = heap_first(&timeouts->lists.heap);
    uint64_t now = timeouts->scope->core->now;

    if (first == NULL) {
        timeouts->next_expiry = NEVER;
        timer_stop(timeouts->timers, &timeouts->timer);
    } else {
        timeouts->next_expiry = first->due;
        /* Cannot run out of memory: the timer has kept its place. */
        (void)timer_start(timeouts->timers, &timeouts->timer,
                          first->due > now ? first->due - now : 1);
    }
}

static void on_timer(struct loop *loop, struct timer *timer)
{
    struct timeouts *timeouts = timer->context;
    struct scope *scope = timeouts->scope;
    uint64_t now = core_update_time(scope->core, READ_FOR_LISTS);

    (void)loop;
    while (!timeouts_run_lists(timeouts, now) && !scope->halted) {
        /* Node starts over after a throw; see chapter 12. */
    }
    timeouts->pass.list = NULL;
    set_timer_for_first_list(timeouts);
    scope_drain(scope);
}

void timeouts_init(struct timeouts *timeouts, struct scope *scope,
                   struct timers *timers)
{
    *timeouts = (struct timeouts){
        .scope = scope,
        .timers = timers,
        /* It repeats only so as to keep its place in the heap while firing. */
        .timer = {.callback = on_timer, .context = timeouts, .repeat = NEVER},
        .next_expiry = NEVER,
    };
    handle_unref(scope->core, &timeouts->timer.handle);
    list_init(&timeouts->owned);
}

void timeouts_destroy(struct timeouts *timeouts)
{
    struct link *link;

    while ((link = list_shift(&timeouts->owned)) != NULL) {
        free(CONTAINER_OF(link, struct timeout, owned));
    }
    timer_lists_destroy(&timeouts->lists);
}
