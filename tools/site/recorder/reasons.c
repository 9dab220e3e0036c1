/* The sentence that goes with each step. */
#include "recording.h"

#include "queue_names.h"
#include "words.h"

#include <inttypes.h>
#include <string.h>

bool waits_in(const struct item *item, const char *queue)
{
    return item->queue != NULL && strcmp(item->queue, queue) == 0;
}

const struct item *hidden_timer(const struct run *run)
{
    const struct item *first = NULL;

    for (size_t i = 0; i < run->item_count; i++) {
        const struct item *item = &run->items[i];

        if (waits_in(item, QUEUE_TIMERS) && item->name[0] == '\0' &&
            (first == NULL || item->due < first->due)) {
            first = item;
        }
    }
    return first;
}

/** Returns a named item that waits in `queue` and is due by `ms`, or NULL. */
static const struct item *first_in(const struct run *run, const char *queue,
                                   uint64_t ms)
{
    for (size_t i = 0; i < run->item_count; i++) {
        const struct item *item = &run->items[i];

        if (waits_in(item, queue) && item->name[0] != '\0' && item->due <= ms) {
            return item;
        }
    }
    return NULL;
}

static const struct item *due_by(const struct run *run, uint64_t ms)
{
    const struct item *timer = first_in(run, QUEUE_TIMERS, ms);

    return timer != NULL ? timer : first_in(run, QUEUE_TIMEOUTS, ms);
}

static uint64_t now_of(const struct run *run)
{
    return run->core->now - run->origin;
}

static const char *reason_to_run(const char *queue)
{
    static const char *const reasons[][2] = {
        {QUEUE_WATCHERS, "the kernel says that its descriptor is ready"},
        {QUEUE_IDLE, "a started idle hook runs early in every turn"},
        {QUEUE_PREPARE, "a started prepare hook runs just before each poll"},
        {QUEUE_CHECK, "a started check hook runs just after each poll"},
        {QUEUE_CLOSING, "it was being closed, and this is the close phase"},
        {QUEUE_TICKS, "it is the oldest tick, and a callback has returned"},
        {QUEUE_MICROTASKS, "it is the oldest microtask, and this is a drain"},
        {QUEUE_IMMEDIATES, "it was queued before this check phase began"},
        {QUEUE_PENDING, "its result was known earlier, and was put off"},
        {QUEUE_POOL, "the pool has finished its job, and woken the loop"},
        {QUEUE_FILES, "the last job of its request is done"},
        {QUEUE_PROCESS, "it listens for what the process now announces"},
        {QUEUE_SCRIPT, "it comes before anything that it will queue"},
        {QUEUE_SOCKETS, "a socket emits this event, and calls its listeners"},
        {QUEUE_SIGNALS, "the signal's byte has come through the self-pipe"},
        {QUEUE_CHILDREN, "the child has ended, and has been reaped"},
    };

    for (size_t i = 0; i < sizeof reasons / sizeof *reasons; i++) {
        if (strcmp(reasons[i][0], queue) == 0) {
            return reasons[i][1];
        }
    }
    return NULL;
}

static void describe_run(const struct run *run, struct step *step)
{
    const struct item *item = step->item;
    const char *reason = reason_to_run(step->queue);

    text_printf(&step->why, "“%s” runs: ", item->name);
    if (is_among(step->queue, QUEUE_TIMERS " " QUEUE_TIMEOUTS)) {
        text_printf(&step->why,
                    "it was due at %" PRIu64 " ms, and the timers pass at "
                    "%" PRIu64 " ms has come to it.",
                    item->due, now_of(run));
    } else if (reason != NULL) {
        text_printf(&step->why, "%s.", reason);
    } else {
        text_printf(&step->why, "it was the oldest in %s.", step->queue);
    }
}

static void describe_phase(const struct run *run, struct text *why)
{
    const struct core *core = run->core;

    if (strcmp(core->phase, "script") == 0) {
        text_add(why, core->turn == 0 ? "The program has control, and the loop "
                                        "is not running."
                                      : "The run function returns, and the "
                                        "program has control again.");
    } else if (strcmp(core->phase, "timers") == 0) {
        text_printf(why,
                    "A timers pass looks for what is due by %" PRIu64 " ms.",
                    now_of(run));
    } else {
        text_printf(why, "Turn %" PRIu64 " comes to the %s phase.", core->turn,
                    core->phase);
    }
}

static void describe_look(const struct run *run, struct text *why)
{
    const struct item *idle = first_in(run, QUEUE_IDLE, UINT64_MAX);
    const struct item *closing = first_in(run, QUEUE_CLOSING, UINT64_MAX);
    const struct item *pending = first_in(run, QUEUE_PENDING, UINT64_MAX);
    const struct item *due = due_by(run, now_of(run));

    text_add(why, "The loop looks for events, and does not sleep");
    if (idle != NULL) {
        text_printf(why, ": the idle hook “%s” is started", idle->name);
    } else if (closing != NULL) {
        text_printf(why, ": “%s” waits for the close phase", closing->name);
    } else if (pending != NULL) {
        text_printf(why, ": “%s” has a result to report", pending->name);
    } else if (due != NULL) {
        text_printf(why, ": “%s” is already due", due->name);
    } else if (run->core->alive == 0) {
        text_add(why, ": there is nothing left to wait for");
    } else {
        text_add(why, ", as this turn was told not to");
    }
    text_add(why, ".");
}

static void describe_wait(const struct run *run, struct text *why, int limit)
{
    uint64_t end = now_of(run) + (uint64_t)limit;

    if (limit == 0) {
        describe_look(run, why);
    } else if (limit < 0) {
        text_add(why, "No timer is set, so the loop waits with no limit.");
    } else if (due_by(run, end) != NULL) {
        text_printf(why, "The loop waits up to %d ms, until “%s” is due.",
                    limit, due_by(run, end)->name);
    } else {
        text_printf(
            why,
            "The loop waits up to %d ms, for the one timer behind the "
            "lists, which was set for %" PRIu64 " ms. Nothing is due then "
            "any more, but refreshing or clearing a timeout does not move it.",
            limit, end);
    }
}

void describe(const struct run *run, struct step *step,
              const struct trace_event *event)
{
    struct text *why = &step->why;

    switch (event->kind) {
    case TRACE_PHASE:
        describe_phase(run, why);
        break;
    case TRACE_WAIT:
        describe_wait(run, why, event->timeout);
        break;
    case TRACE_RUN:
        describe_run(run, step);
        break;
    case TRACE_ADD:
        text_printf(why, "“%s” joins %s", step->item->name, step->queue);
        if (event->due > 0) {
            text_printf(why, ", due at %" PRIu64 " ms",
                        event->due - run->origin);
        }
        text_add(why, ".");
        break;
    case TRACE_REMOVE:
        text_printf(why, "“%s” is taken out of %s.", step->item->name,
                    step->queue);
        break;
    case TRACE_PRINT:
        text_printf(why, "The program prints “%s”.",
                    event->text + strspn(event->text, " "));
        break;
    default:
        text_printf(why, "Here %s.", event->text);
    }
}
