#include "checker.h"
#include "browser.h"

static struct browser browser;
static struct task_queues *const queues = &browser.queues;
static int repeats;

static void print_name(struct scope *scope, struct browser_task *task)
{
    (void)scope;
    note("%s", task->name);
}

static void note_freed(struct object *object)
{
    note("%s is freed", ((struct browser_task *)object)->name);
}

/** Queues a task, and leaves the queue as its only holder. */
static struct browser_task *add(enum task_source source, const char *name)
{
    struct browser_task *task = object_new(queues->objects, sizeof *task, NULL);

    expect(task != NULL, "memory for the checker", "none");
    task->steps = print_name;
    task->source = source;
    task->name = name;
    task_queues_add(queues, task);
    expect(link_is_listed(&task->link), "the task to be in a list",
           "it is not");
    expect(task->object.references > 1, "the task to be kept", "it is not");
    objects_end_loans(queues->objects);
    return task;
}

static void begin(void)
{
    browser_init(&browser, simulated());
    browser.core.observer.returned = NULL; /* Only the queues are to drain. */
}

static void run_tasks(int count)
{
    while (count-- > 0) {
        task_queues_run_one(queues);
    }
}

static void end(void)
{
    expect(task_queues_choose(queues) == NULL, "no task left", "one is chosen");
    expect_number("reasons to stay alive", (int64_t)browser.core.alive, 0);
    browser_destroy(&browser);
}

static void one_source(void)
{
    begin();
    struct browser_task *first = add(SOURCE_MESSAGE, "first");

    add(SOURCE_MESSAGE, "second");
    expect(list_first(&queues->queues[SOURCE_MESSAGE]) == &first->link,
           "the first to head the list of messages", "it does not");
    expect(task_queues_choose(queues) == first, "the first to be chosen",
           "it is not");
    run_tasks(1);
    expect_output("first");
    run_tasks(2);
    expect_output("second");
    end();
}

static void example(void)
{
    begin();
    add(SOURCE_MESSAGE, "message 1");
    add(SOURCE_TIMER, "timer");
    add(SOURCE_MESSAGE, "message 2");
    add(SOURCE_INPUT, "click");
    run_tasks(4);
    expect_example();
    end();
}

static void by_age(void)
{
    begin();
    queues->next_arrival = UINT32_MAX - 1;
    add(SOURCE_PAGE, "a");
    add(SOURCE_MESSAGE, "b");
    add(SOURCE_TIMER, "c");
    add(SOURCE_PAGE, "d");
    add(SOURCE_TIMER, "e");
    run_tasks(5);
    expect_output("a b c d e");
    end();
}

static void print_label(struct runtime *runtime, void *label)
{
    (void)runtime;
    note("%s", (char *)label);
}

static void queue_microtask(struct scope *scope, struct browser_task *task)
{
    OK(microtasks_add(&browser.microtasks,
                      (struct task){print_label, "microtask", NULL}));
    print_name(scope, task);
}

static void checkpoint_follows(void)
{
    begin();
    add(SOURCE_TIMER, "a")->steps = queue_microtask;
    add(SOURCE_TIMER, "b");
    run_tasks(2);
    expect_output("a microtask b");
    end();
}

static void queue_again(struct scope *scope, struct browser_task *task)
{
    print_name(scope, task);
    if (repeats++ == 0) {
        task_queues_add(queues, task);
    }
}

static void requeued_and_freed(void)
{
    begin();
    struct browser_task *task = add(SOURCE_MESSAGE, "a");

    task->steps = queue_again;
    task->object.finalize = note_freed;
    add(SOURCE_TIMER, "b");
    run_tasks(3);
    expect_output("a | b | a | a is freed");
    end();
}

static void click_twice(struct scope *scope, struct browser_task *task)
{
    print_name(scope, task);
    add(SOURCE_INPUT, "click");
    add(SOURCE_INPUT, "clack");
}

static void late_input(void)
{
    begin();
    add(SOURCE_MESSAGE, "a")->steps = click_twice;
    add(SOURCE_MESSAGE, "b");
    run_tasks(4);
    expect_output("a click clack b");
    end();
}

static void keeps_alive(void)
{
    begin();
    add(SOURCE_PAGE, "a");
    expect_number("reasons to stay alive", (int64_t)browser.core.alive, 1);
    run_tasks(1);
    end();
}

const struct scenario scenarios[] = {
    {one_source, "a source's tasks run in order, one at a time",
     "queue two messages, and run one task three times"},
    {example, "input goes first, and then the oldest task",
     "queue a message, a timer's task, a message and a click"},
    {by_age, "the oldest is found among all the sources",
     "queue a to e from three sources, after four billion other tasks"},
    {checkpoint_follows, "a checkpoint follows a task's steps",
     "a's steps queue a microtask; b is behind a"},
    {requeued_and_freed,
     "a task may queue itself, and is released after its steps",
     "a queues itself once more; b is behind it"},
    {late_input, "input goes first whenever it comes, and in its own order",
     "a's steps queue a click and a clack; b is behind a"},
    {keeps_alive, "a waiting task keeps the loop alive", "queue one task"},
    {0}};
