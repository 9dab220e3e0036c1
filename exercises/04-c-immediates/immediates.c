/*
 * Your immediates, which are behind setImmediate. README.md, beside this file,
 * has the rules.
 */
#include "immediates_parts.h"

#include "queue_names.h"

#include <errno.h>

/** Puts a task at the back of the queue. Returns its id, or -ENOMEM. */
static int64_t push_newest(struct immediates *immediates, struct task task)
{
    struct immediate *slot = ring_push(&immediates->queue);

    if (slot == NULL) {
        return -ENOMEM;
    }
    *slot = (struct immediate){.task = task, .referenced = true};
    immediates->referenced++;
    trace_task(immediates->scope, TRACE_ADD, QUEUE_IMMEDIATES, task);
    return immediates->oldest_id + (int64_t)immediates->queue.count - 1;
}

/** Takes the task at the front of the queue, which must not be empty. */
static struct task take_oldest(struct immediates *immediates)
{
    struct immediate *oldest = ring_shift(&immediates->queue);

    immediates->oldest_id++;
    immediates->referenced -= oldest->referenced;
    return oldest->task;
}

void immediates_update_keep_awake(struct immediates *immediates)
{
    /* TODO: immediates->referenced may have changed. */
}

int64_t immediates_add(struct immediates *immediates, struct task task)
{
    /* TODO: this queues the task, but is that enough? */
    return push_newest(immediates, task);
}

void immediates_run(struct immediates *immediates)
{
    /* TODO: run this turn's immediates. */
}

static void on_check(struct loop *loop, struct hook *runner)
{
    struct immediates *immediates = runner->context;

    (void)loop;
    scope_drain(immediates->scope); /* For ticks that no task queued. */
    immediates_run(immediates);
}

static void do_nothing(struct loop *loop, struct hook *hook)
{
    (void)loop;
    (void)hook;
}

void immediates_init(struct immediates *immediates, struct scope *scope,
                     struct hooks *idle, struct hooks *check)
{
    *immediates = (struct immediates){
        .scope = scope,
        .idle = idle,
        .runner = {.callback = on_check, .context = immediates},
        .keep_awake = {.callback = do_nothing},
        .queue = {.item_size = sizeof(struct immediate)},
        .oldest_id = 1,
    };
    trace_name(scope->core, &immediates->keep_awake, "keep-awake");
    /* TODO: so far, the loop has not heard of either hook. */
}

void immediates_destroy(struct immediates *immediates)
{
    ring_destroy(&immediates->queue);
}
