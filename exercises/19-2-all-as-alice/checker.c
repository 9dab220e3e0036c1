#include "exercise.h"
#include "scripts.h"

#include <errno.h>

static struct storage user;

static void print_user(struct runtime *runtime, void *label)
{
    struct value name = storage_get(&user);

    (void)runtime;
    note("%s as %s", (char *)label,
         name.kind == VALUE_TEXT ? name.text : "nobody");
}

void send_query(struct runtime *runtime, void *context)
{
    (void)context;
    print_user(runtime, "query");
}

static void join_as(struct runtime *runtime, const char *name, struct task task)
{
    OK(storage_enter(&user, text_value(name)));
    OK(batch_join(runtime, task));
}

static struct task who(char *label)
{
    return (struct task){print_user, label, label};
}

static void expect_none_held(const struct runtime *runtime)
{
    expect(list_is_empty(&runtime->promises.objects.kept),
           "no snapshot at the end", "snapshots that are still held");
}

static void run(struct task script, const char *output)
{
    struct runtime runtime;

    OK(runtime_init(&runtime, simulated()));
    storage_init(&user, &runtime.promises);
    OK(runtime_run(&runtime, script));
    if (output != NULL) {
        expect_output(output);
    } else {
        expect_example();
    }
    expect_none_held(&runtime);
    runtime_destroy(&runtime);
}

SCRIPT(join_as_a_stranger)
{
    OK(batch_join(runtime, who("third")));
}

SCRIPT(three_join)
{
    OK(next_tick(runtime, TASK(join_as_a_stranger)));
    join_as(runtime, "Alice", who("first"));
    join_as(runtime, "Bob", who("second"));
}

static void example(void)
{
    run(TASK(three_join), NULL);
}

SCRIPT(join_again)
{
    OK(batch_join(runtime, who("again")));
}

SCRIPT(bob_joins_twice)
{
    join_as(runtime, "Alice", who("first"));
    join_as(runtime, "Bob", TASK(join_again));
}

static void second_batch(void)
{
    run(TASK(bob_joins_twice),
        "query as nobody | first as Alice | query as nobody | again as Bob");
}

SCRIPT(fill_and_abandon)
{
    for (int i = 0; i < MOST_WAITERS; i++) {
        join_as(runtime, "Alice", who("abandoned"));
    }
    expect_number("the result when the batch is full",
                  batch_join(runtime, who("refused")), -ENOSPC);
    batch_abandon();
    join_as(runtime, "Bob", who("late"));
}

static void abandoned(void)
{
    run(TASK(fill_and_abandon), "query as nobody | late as Bob");
}

const struct scenario scenarios[] = {
    {example, "each task has the value that it joined with, and the query none",
     "Alice and Bob join, and then a tick with nothing stored"},
    {second_batch, "the value follows a task that joins again",
     "Alice and Bob join, and Bob's task joins the next batch"},
    {abandoned, "a refused task and an abandoned batch hold nothing",
     "Alice joins once too often; the batch is abandoned, and Bob joins"},
    {0}};
