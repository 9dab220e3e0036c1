#include "checker.h"
#include "exercise.h"
#include "sample.h"

static struct task query;
static int lookups_left;

static void look_up(struct runtime *runtime, void *context)
{
    console_log(runtime, "lookup");
    if (--lookups_left > 0) {
        OK(queue_microtask(runtime, (struct task){look_up, context, NULL}));
    }
}

static void gather(struct runtime *runtime, void *context)
{
    OK(after_microtasks(runtime, &query));
    OK(queue_microtask(runtime, (struct task){look_up, context, NULL}));
}

static void gather_in_a_tick(struct runtime *runtime, void *context)
{
    OK(set_immediate(runtime, say("immediate")));
    OK(next_tick(runtime, (struct task){gather, context, NULL}));
}

static void gather_in_a_microtask(struct runtime *runtime, void *context)
{
    OK(set_immediate(runtime, say("immediate")));
    OK(queue_microtask(runtime, (struct task){gather, context, NULL}));
}

static void run(void (*main_script)(struct runtime *, void *), int lookups)
{
    struct runtime runtime;

    query = say("query");
    lookups_left = lookups;
    OK(runtime_init(&runtime, simulated()));
    OK(runtime_run(&runtime, (struct task){.run = main_script}));
    runtime_destroy(&runtime);
}

static void example(void)
{
    run(gather, 3);
    expect_example();
}

static void from_a_tick(void)
{
    run(gather_in_a_tick, 2);
    expect_output("lookup lookup query immediate");
}

static void from_a_microtask(void)
{
    run(gather_in_a_microtask, 7);
    expect_output(
        "lookup lookup lookup lookup lookup lookup lookup query immediate");
}

static bool out_of_memory;

void *__real_malloc(size_t size);
void *__real_realloc(void *block, size_t size);

void *__wrap_malloc(size_t size)
{
    return out_of_memory ? NULL : __real_malloc(size);
}

void *__wrap_realloc(void *block, size_t size)
{
    return out_of_memory ? NULL : __real_realloc(block, size);
}

static void gather_in_vain(struct runtime *runtime, void *context)
{
    (void)context;
    out_of_memory = true;
    int result = after_microtasks(runtime, &query);

    out_of_memory = false;
    note("%s", result < 0 ? "error" : "success");
}

static void no_memory(void)
{
    run(gather_in_vain, 0);
    expect_output("error");
}

static const char rule[] =
    "the task runs after all the microtasks, and before the loop goes on";

static void gather_for_two(struct runtime *runtime, void *context)
{
    static struct task earlier;

    earlier = say("earlier");
    OK(after_microtasks(runtime, &earlier));
    gather(runtime, context);
}

static void two_callers(void)
{
    run(gather_for_two, 1);
    expect_output("lookup earlier query");
}

const struct scenario scenarios[] = {
    {example, rule, "call it in the script, then chain three microtasks"},
    {from_a_tick, rule,
     "queue an immediate; call it in a tick, then chain two microtasks"},
    {from_a_microtask, rule,
     "queue an immediate; call it in a microtask, then chain seven more"},
    {two_callers, "every call has its own task run, in the order of the calls",
     "call it twice in the script, then queue a microtask"},
    {no_memory, "if nothing can be queued, an error is returned",
     "call it when there is no memory left"},
    {0}};
