/*
 * One first-in first-out queue for each source of tasks. The standard lets a
 * browser choose among them; we put input first, and take the rest by age.
 */
#include "task_queues.h"

#include "callbacks.h"
#include "queue_names.h"

static const char *const queue_names[SOURCE_COUNT] = {
    [SOURCE_INPUT] = QUEUE_INPUT,
    [SOURCE_TIMER] = QUEUE_TIMER_TASKS,
    [SOURCE_MESSAGE] = QUEUE_MESSAGES,
    [SOURCE_PAGE] = QUEUE_PAGE,
};

void task_queues_init(struct task_queues *queues, struct scope *scope,
                      struct objects *objects)
{
    *queues = (struct task_queues){.scope = scope, .objects = objects};
    for (int source = 0; source < SOURCE_COUNT; source++) {
        list_init(&queues->queues[source]);
    }
}

static void trace(const struct task_queues *queues, enum trace_kind kind,
                  const struct browser_task *task)
{
    TRACE(queues->scope->core, .kind = kind, .queue = queue_names[task->source],
          .subject = task, .text = task->name);
}

/** Counts a queued task as a reason to stay alive, until take_off(). */
static void count_in(struct task_queues *queues, struct browser_task *task)
{
    queues->scope->core->alive++;
    trace(queues, TRACE_ADD, task);
}

void task_queues_add(struct task_queues *queues, struct browser_task *task)
{
    /* TODO */
}

/** The queue's reference passes to the caller. */
static void take_off(struct task_queues *queues, struct browser_task *task,
                     enum trace_kind why)
{
    if (why == TRACE_RUN) {
        core_enter(queues->scope->core, "task");
    }
    link_remove(&task->link);
    queues->scope->core->alive--;
    trace(queues, why, task);
}

void task_queues_remove(struct task_queues *queues, struct browser_task *task)
{
    if (link_is_listed(&task->link)) {
        take_off(queues, task, TRACE_REMOVE);
        object_release(&task->object);
    }
}

struct browser_task *task_queues_choose(const struct task_queues *queues)
{
    /* TODO */
    return NULL;
}

/** The steps are the browser's own code, so they run in no callback scope. */
static void run_steps(struct task_queues *queues, struct browser_task *task)
{
    RUN_CALLBACK(queues->scope->core, task->steps(queues->scope, task));
}

void task_queues_run_one(struct task_queues *queues)
{
    /* TODO */
}
