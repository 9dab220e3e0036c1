#include "scripting.h"
#include "wiring.h"

#include <string.h>

enum {
    ITEMS = 50,
    STEPS = 20000,
    TASKS = 600,
    PROGRAMS = 100
};

/* The model of every queue: an array that is shuffled down to remove. */
struct line {
    int items[TASKS];
    int count;
};

static void push(struct line *line, int item)
{
    CHECK(line->count < TASKS);
    line->items[line->count++] = item;
}

static int position_of(const struct line *line, int item)
{
    int position = line->count - 1;

    while (position >= 0 && line->items[position] != item) {
        position--;
    }
    return position;
}

/** Returns whether the item was there. */
static bool drop(struct line *line, int item)
{
    int position = position_of(line, item);

    if (position >= 0) {
        memmove(&line->items[position], &line->items[position + 1],
                (size_t)(--line->count - position) * sizeof(int));
    }
    return position >= 0;
}

static int shift(struct line *line)
{
    int oldest = line->items[0];

    drop(line, oldest);
    return oldest;
}

/* What the library really did. */
static struct line seen;

/** Checks that it did what the model did, and empties both. */
static void check_seen(struct line *expected)
{
    CHECK_EQUAL(seen.count, expected->count);
    for (int i = 0; i < seen.count; i++) {
        CHECK_EQUAL(seen.items[i], expected->items[i]);
    }
    seen.count = expected->count = 0;
}

static struct pending entries[ITEMS];

static void note_entry(struct loop *loop, struct pending *entry)
{
    (void)loop;
    push(&seen, (int)(entry - entries));
}

static void the_pending_queue_agrees_with_its_model(void)
{
    struct loop loop;
    struct line queued = {0};

    SUCCEEDS(loop_init(&loop, simulated()));
    for (int step = 1; step <= STEPS; step++) {
        int item = (int)random_below(ITEMS);

        entries[item].callback = note_entry;
        if (random_below(3) == 0) {
            pending_remove(&loop.pending, &entries[item]);
            drop(&queued, item);
        } else {
            pending_add(&loop.pending, &entries[item]);
            if (position_of(&queued, item) < 0) {
                push(&queued, item);
            }
        }
        CHECK_EQUAL(loop_is_alive(&loop), queued.count > 0);
        if (random_below(40) == 0 || step == STEPS) {
            turn(&loop);
            check_seen(&queued);
        }
    }
    loop_destroy(&loop);
}

static struct job jobs[ITEMS];
static struct line waiting, finished;

static void do_nothing(struct job *job)
{
    (void)job;
}

static void note_job(struct loop *loop, struct job *job, int status)
{
    (void)loop;
    push(&seen, (int)(job - jobs) + (status < 0 ? ITEMS : 0));
}

static void submit_job(struct pool *pool, int item)
{
    bool in_use = position_of(&waiting, item) >= 0 ||
                  position_of(&finished, item) >= 0 ||
                  position_of(&finished, item + ITEMS) >= 0;

    jobs[item].work = do_nothing;
    jobs[item].done = note_job;
    CHECK_EQUAL(pool_submit(pool, &jobs[item]), in_use ? -EINVAL : 0);
    if (!in_use) {
        push(&waiting, item);
    }
}

static void end_job(struct pool *pool, int item, bool cancel)
{
    bool was_waiting = drop(&waiting, item);

    CHECK_EQUAL((cancel ? pool_cancel : pool_finish)(pool, &jobs[item]),
                was_waiting ? 0 : -EBUSY);
    if (was_waiting) {
        push(&finished, item + (cancel ? ITEMS : 0));
    }
}

static void the_pool_agrees_with_its_model(void)
{
    struct loop loop;

    SUCCEEDS(loop_init(&loop, simulated()));
    loop.pool.staff = POOL_BY_HAND;
    for (int step = 0; step < STEPS; step++) {
        submit_job(&loop.pool, (int)random_below(ITEMS));

        bool cancel = random_below(3) == 0;

        end_job(&loop.pool, (int)random_below(ITEMS), cancel);
        CHECK_EQUAL(loop.core.alive, waiting.count + finished.count);
        if (random_below(40) == 0) {
            turn(&loop);
            check_seen(&finished);
        }
    }
    loop_destroy(&loop);
    while (waiting.count > 0) {
        push(&finished, shift(&waiting) + ITEMS);
    }
    check_seen(&finished);
}

enum queue {
    TICKS,
    MICROTASKS,
    IMMEDIATES,
    QUEUES
};

/* A random program. Task 0 is the script; each other task has one parent. */
static struct plan {
    int parent;       /* Queues this task. */
    enum queue queue; /* Where. */
    int clears;       /* The task that this one clears, if it can. */
    int64_t id;       /* Its id, once it has been queued as an immediate. */
} plans[TASKS];

static void run_plan(struct runtime *runtime, void *context)
{
    const struct plan *plan = context;

    push(&seen, (int)(plan - plans));
    for (struct plan *child = plans + 1; child < plans + TASKS; child++) {
        struct task task = {run_plan, child, NULL};

        if (plans + child->parent != plan) {
            continue;
        }
        if (child->queue == IMMEDIATES) {
            OK(child->id = set_immediate(runtime, task));
        } else {
            OK((child->queue == TICKS ? next_tick : queue_microtask)(runtime,
                                                                     task));
        }
    }
    immediate_clear(&runtime->immediates, plans[plan->clears].id);
}

static struct line queues[QUEUES], modelled;

static void model_task(int task)
{
    push(&modelled, task);
    for (int child = 1; child < TASKS; child++) {
        if (plans[child].parent == task) {
            push(&queues[plans[child].queue], child);
        }
    }
    drop(&queues[IMMEDIATES], plans[task].clears);
}

static void model_program(void)
{
    push(&queues[IMMEDIATES], 0);
    while (queues[IMMEDIATES].count > 0) {
        model_task(shift(&queues[IMMEDIATES]));
        while (queues[TICKS].count + queues[MICROTASKS].count > 0) {
            for (int queue = TICKS; queue <= MICROTASKS; queue++) {
                while (queues[queue].count > 0) {
                    model_task(shift(&queues[queue]));
                }
            }
        }
    }
}

static void the_runtime_queues_agree_with_their_model(void)
{
    for (int program = 0; program < PROGRAMS; program++) {
        struct runtime runtime;

        for (uint32_t task = 1; task < TASKS; task++) {
            plans[task] = (struct plan){.parent = (int)random_below(task)};
            plans[task].queue = (enum queue)random_below(QUEUES);
            plans[task].clears = (int)random_below(TASKS);
        }
        SUCCEEDS(runtime_init(&runtime, simulated()));
        SUCCEEDS(runtime_run(&runtime, (struct task){run_plan, plans, NULL}));
        runtime_destroy(&runtime);
        model_program();
        check_seen(&modelled);
    }
}

CASES(CASE(the_pending_queue_agrees_with_its_model),
      CASE(the_pool_agrees_with_its_model),
      CASE(the_runtime_queues_agree_with_their_model));
