/* The four ways in which a page gives the browser's loop work to do. */
#include "browser.h"

#include "queue_names.h"
#include "timekeeping.h"

#include <errno.h>

/*
 * An event calls its listeners one by one, each in a callback scope. Whether a
 * checkpoint comes between them depends only on who dispatched it.
 */

struct event_task {
    struct browser_task queued;
    size_t count;
    struct task listeners[];
};

void web_event_dispatch(struct scope *scope, struct web_event event)
{
    for (size_t i = 0; i < event.count; i++) {
        scope_call(scope, QUEUE_LISTENERS, event.listeners[i]);
    }
}

static void deliver_event(struct scope *scope, struct browser_task *queued)
{
    const struct event_task *task = (struct event_task *)queued;

    web_event_dispatch(
        scope, (struct web_event){queued->name, task->listeners, task->count});
}

int web_event_queue(struct task_queues *queues, enum task_source source,
                    struct web_event event)
{
    size_t size = sizeof(struct event_task) + event.count * sizeof(struct task);
    struct event_task *task = object_new(queues->objects, size, NULL);

    if (task == NULL) {
        return -ENOMEM;
    }
    for (size_t i = 0; i < event.count; i++) {
        if (event.listeners[i].run == NULL) {
            return -EINVAL; /* The task is on loan, so nothing leaks. */
        }
        task->listeners[task->count++] = event.listeners[i];
    }
    task->queued.steps = deliver_event;
    task->queued.name = event.name;
    task->queued.source = source;
    task_queues_add(queues, &task->queued);
    return 0;
}

/*
 * A timeout waits in the heap, unless its delay is 0, and then joins a task
 * queue. It counts how deep it is in a chain of timeouts, for the 4 ms clamp.
 */

enum {
    DEEPEST_UNCLAMPED = 5,
    CLAMP_MS = 4
};

/** The delay wraps round as a signed 32-bit integer; then negatives are 0. */
static uint32_t whole_ms(double delay)
{
    if (!(delay > -0x1p63 && delay < 0x1p63)) {
        return 0; /* NaN, or so large that the cast would be undefined. */
    }
    uint32_t wrapped = (uint32_t)(int64_t)delay;

    return wrapped <= INT32_MAX ? wrapped : 0;
}

uint32_t web_delay(double delay, unsigned depth)
{
    uint32_t ms = whole_ms(delay);

    return depth > DEEPEST_UNCLAMPED && ms < CLAMP_MS ? CLAMP_MS : ms;
}

/** As in Chromium, the depth lasts through the callback's microtasks. */
static void call_back(struct scope *scope, struct browser_task *queued)
{
    struct web_timeout *timeout = (struct web_timeout *)queued;
    struct web_timeouts *timeouts = timeout->timer.context;

    timeouts->depth = timeout->depth;
    scope_call(scope, QUEUE_TIMEOUTS, timeout->task);
    timeouts->depth = 0;
}

/** A due timer runs no script. It only queues a task. */
static void on_due(struct loop *loop, struct timer *timer)
{
    struct web_timeout *timeout =
        CONTAINER_OF(timer, struct web_timeout, timer);
    struct web_timeouts *timeouts = timer->context;

    (void)loop;
    task_queues_add(timeouts->queues, &timeout->queued);
    object_release(&timeout->queued.object);
}

static struct web_timeout *new_timeout(struct web_timeouts *timeouts,
                                       struct task task)
{
    struct web_timeout *timeout =
        object_new(timeouts->queues->objects, sizeof *timeout, NULL);

    if (timeout != NULL) {
        timeout->queued.steps = call_back;
        timeout->queued.source = SOURCE_TIMER;
        timeout->queued.name = task.name != NULL ? task.name : "(timeout)";
        timeout->timer =
            (struct timer){.callback = on_due, .context = timeouts};
        /* Nameless, since the queue has already told the trace. */
        timeout->task = (struct task){task.run, task.context, NULL};
        timeout->depth = timeouts->depth + 1;
        trace_name(timeouts->timers->core, &timeout->timer,
                   timeout->queued.name);
    }
    return timeout;
}

struct web_timeout *web_timeout_start(struct web_timeouts *timeouts,
                                      struct task task, double delay)
{
    uint32_t wait = web_delay(delay, timeouts->depth);
    struct web_timeout *timeout =
        task.run != NULL ? new_timeout(timeouts, task) : NULL;

    if (timeout == NULL) {
        return NULL;
    }
    if (wait == 0) {
        task_queues_add(timeouts->queues, &timeout->queued);
        return timeout;
    }
    core_timeout_start(timeouts->timers->core);
    if (timer_start(timeouts->timers, &timeout->timer, wait) < 0) {
        return NULL;
    }
    object_keep(&timeout->queued.object); /* For the heap. */
    return timeout;
}

void web_timeout_clear(struct web_timeouts *timeouts,
                       struct web_timeout *timeout)
{
    if (timeout->timer.handle.active) {
        timer_stop(timeouts->timers, &timeout->timer);
        object_release(&timeout->queued.object);
    } else {
        task_queues_remove(timeouts->queues, &timeout->queued);
    }
}

/*
 * The first change queues one microtask, which calls every observer that has
 * records. They go in the order they were made, as in Chromium; the DOM
 * Standard goes by each one's first change.
 */

static struct mutation_observer *observer_at(struct link *link)
{
    return CONTAINER_OF(link, struct mutation_observer, link);
}

size_t mutations_take_records(struct mutation_observer *observer)
{
    size_t records = observer->records;

    observer->records = 0;
    link_remove(&observer->link);
    return records;
}

static void deliver(struct runtime *runtime, void *context)
{
    struct mutations *mutations = context;
    struct list batch;
    struct link *link;

    /* First, so that a change made by a callback queues another delivery. */
    mutations->delivery_queued = false;
    list_move(&mutations->pending, &batch);
    while ((link = list_shift(&batch)) != NULL) {
        struct mutation_observer *observer = observer_at(link);

        observer->callback(runtime, mutations_take_records(observer),
                           observer->context);
    }
}

void mutations_init(struct mutations *mutations, struct microtasks *microtasks)
{
    *mutations = (struct mutations){
        .microtasks = microtasks,
        .delivery.task = {deliver, mutations, "(mutations)"},
    };
    list_init(&mutations->pending);
}

struct mutation_observer mutation_observer(struct mutations *mutations,
                                           mutation_callback *callback,
                                           void *context)
{
    return (struct mutation_observer){.callback = callback,
                                      .context = context,
                                      .birth = mutations->next_birth++};
}

static void insert_by_birth(struct list *list,
                            struct mutation_observer *observer)
{
    struct link *elder = list->head.previous;

    while (elder != &list->head &&
           observer_at(elder)->birth > observer->birth) {
        elder = elder->previous;
    }
    link_insert_after(elder, &observer->link);
}

void mutations_record(struct mutations *mutations,
                      struct mutation_observer *observer)
{
    if (observer->records++ == 0) {
        insert_by_birth(&mutations->pending, observer);
    }
    if (!mutations->delivery_queued) {
        mutations->delivery_queued = true;
        microtasks_link(mutations->microtasks, &mutations->delivery);
    }
}

/*
 * A rejection with no handler is looked at twice: at the end of the checkpoint,
 * and again in a task. Only if it has no handler then is it reported.
 */

struct report {
    struct browser_task queued;
    struct web_rejections *rejections;
    struct promise *promise;
};

static void finalize(struct object *object)
{
    promise_release(((struct report *)object)->promise);
}

static void call_listener(struct runtime *runtime, void *context)
{
    const struct report *report = context;
    struct handler listener = report->rejections->listener;

    listener.run(runtime, report->promise->outcome.value, listener.context);
}

/** A task that was ahead of this one may have added a handler after all. */
static void announce(struct scope *scope, struct browser_task *queued)
{
    struct report *report = (struct report *)queued;
    struct handler listener = report->rejections->listener;

    if (report->promise->handled) {
        return;
    }
    if (listener.run == NULL) {
        print_line(scope->core, "Uncaught (in promise)");
    } else {
        scope_call(scope, QUEUE_LISTENERS,
                   (struct task){call_listener, report, listener.name});
    }
}

static void track(void *tracker, struct promise *promise)
{
    struct web_rejections *rejections = tracker;

    if (promise->handled) {
        return;
    }
    struct report *report =
        object_new(rejections->queues->objects, sizeof *report, finalize);

    if (report == NULL) {
        rejections->error = -ENOMEM;
        return;
    }
    report->queued.steps = announce;
    report->queued.name = "(rejection)";
    report->queued.source = SOURCE_PAGE;
    report->rejections = rejections;
    report->promise = promise_keep(promise);
    object_keep(&report->queued.object);
    list_append(&rejections->suspects, &report->queued.link);
}

void web_rejections_init(struct web_rejections *rejections,
                         struct task_queues *queues, struct promises *promises)
{
    *rejections = (struct web_rejections){.queues = queues};
    list_init(&rejections->suspects);
    promises->track = track;
    promises->tracker = rejections;
}

void web_rejections_notify(struct web_rejections *rejections)
{
    struct link *link;

    while ((link = list_shift(&rejections->suspects)) != NULL) {
        struct report *report = CONTAINER_OF(link, struct report, queued.link);

        if (!report->promise->handled) {
            task_queues_add(rejections->queues, &report->queued);
        }
        object_release(&report->queued.object);
    }
}
