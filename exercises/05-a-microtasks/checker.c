#include "scripts.h"
#include "stack_level.h"

#include <errno.h>
#include <stdlib.h>

static struct runtime subject;
static bool out_of_memory;
/** Fresh memory is seldom zeros, so a flag that was never set looks true. */
static bool zeroed;
static long blocks;
static int count;

void *__real_malloc(size_t size);
void *__real_calloc(size_t items, size_t size);
void __real_free(void *block);

void *__wrap_malloc(size_t size)
{
    blocks += !out_of_memory;
    if (out_of_memory) {
        return NULL;
    }
    return zeroed ? __real_calloc(1, size) : __real_malloc(size);
}

void *__wrap_calloc(size_t items, size_t size)
{
    blocks += !out_of_memory;
    return out_of_memory ? NULL : __real_calloc(items, size);
}

void __wrap_free(void *block)
{
    blocks -= block != NULL;
    __real_free(block);
}

static struct microtasks *begin(void)
{
    OK(runtime_init(&subject, simulated()));
    blocks = 0;
    return &subject.microtasks;
}

static void expect_all_freed(void)
{
    expect_number("the number of microtasks left unfreed", blocks, 0);
}

static void run_and_end(const char *output)
{
    microtasks_run(&subject.microtasks);
    expect_output(output);
    runtime_destroy(&subject);
}

static void linked(void)
{
    struct microtasks *queue = begin();
    struct microtask first = {.task = say("first")};
    struct microtask second = {.task = say("second")};

    microtasks_link(queue, &first);
    microtasks_link(queue, &second);
    expect(queue->first == &first && queue->last == &second,
           "`first` at the oldest, and `last` at the newest", "something else");
    run_and_end("first second");
}

SCRIPT(a)
{
    note("a");
    OK(queue_microtask(runtime, say("c")));
}

SCRIPT(queue_a_and_b)
{
    expect_number("the result", queue_microtask(runtime, TASK(a)), 0);
    OK(queue_microtask(runtime, say("b")));
    note("script");
}

static void example(void)
{
    OK(run_script_with(simulated(), TASK(queue_a_and_b)));
    expect_example();
}

static void refilled(void)
{
    struct microtasks *queue = begin();

    microtasks_run(queue);
    for (int round = 0; round < 2; round++) {
        zeroed = round == 1;
        OK(microtasks_add(queue, TASK(a)));
        microtasks_run(queue);
        expect_output("a c");
        expect_all_freed();
    }
    zeroed = false;
    runtime_destroy(&subject);
}

static void link_again_or_free(struct runtime *runtime, void *microtask)
{
    note("again");
    if (++count < 3) {
        microtasks_link(&runtime->microtasks, microtask);
    } else {
        free(microtask);
    }
}

static void relinked(void)
{
    struct microtasks *queue = begin();
    struct microtask *mine = malloc(sizeof *mine);

    expect(mine != NULL, "memory for the checker", "none");
    *mine = (struct microtask){.task = {link_again_or_free, mine, NULL}};
    count = 0;
    microtasks_link(queue, mine);
    OK(microtasks_add(queue, say("other")));
    run_and_end("again other again again");
}

static void stale_next(void)
{
    struct microtask stray = {.task = say("stray")};
    struct microtask used = {.task = say("used"), .next = &stray};

    microtasks_link(begin(), &used);
    run_and_end("used");
}

SCRIPT(queue_another)
{
    expect_level_stack(count);
    if (++count < LONG_CHAIN) {
        OK(queue_microtask(runtime, TASK(queue_another)));
    }
}

static void long_chain(void)
{
    count = 0;
    OK(microtasks_add(begin(), TASK(queue_another)));
    run_and_end("");
    expect_number("the number that ran", count, LONG_CHAIN);
}

SCRIPT(queue_badly)
{
    static struct microtask own;

    expect_number("the result with no function",
                  queue_microtask(runtime, (struct task){0}), -EINVAL);
    own = (struct microtask){.task = say("own")};
    out_of_memory = true;
    int result = queue_microtask(runtime, say("lost"));

    microtasks_link(&runtime->microtasks, &own);
    out_of_memory = false;
    expect_number("the result with no memory", result, -ENOMEM);
    OK(queue_microtask(runtime, say("kept")));
}

static void refusals(void)
{
    expect_script(TASK(queue_badly), "own kept");
}

static void destroyed(void)
{
    struct microtasks *queue = begin();
    struct microtask own = {.task = say("own")};

    OK(microtasks_add(queue, say("first")));
    microtasks_link(queue, &own);
    OK(microtasks_add(queue, say("last")));
    microtasks_destroy(queue);
    expect_all_freed();
    run_and_end("");
}

SCRIPT(thrower)
{
    throw_error(runtime, error_value("boom"));
}

static void throwing(void)
{
    struct microtasks *queue = begin();

    process_on(&subject, ON_UNCAUGHT_EXCEPTION, say("thrown"));
    OK(microtasks_add(queue, TASK(thrower)));
    OK(microtasks_add(queue, say("next")));
    run_and_end("thrown next");
}

SCRIPT(queue_a_tick)
{
    OK(next_tick(runtime, say("tick")));
}

static void no_ticks_between(void)
{
    struct microtasks *queue = begin();

    OK(microtasks_add(queue, TASK(queue_a_tick)));
    OK(microtasks_add(queue, say("second")));
    run_and_end("second");
}

const struct scenario scenarios[] = {
    {linked, "linked microtasks run oldest first, and are not freed",
     "link two of the caller's own, and run the queue"},
    {example, "a task that is added joins the back of the queue",
     "a script queues a and b, and a queues c"},
    {refilled, "a run takes newcomers too, and frees what the queue owns",
     "run an empty queue; then, twice over, queue a, which queues c, and run"},
    {no_ticks_between,
     "a run of the microtasks starts no drain, and so runs no tick",
     "the first of two microtasks queues a tick; run only the microtasks"},
    {relinked, "a task may link its own microtask again, or free it",
     "one links itself twice more and then frees itself; another is behind it"},
    {stale_next, "the `next` of a microtask to be linked may hold anything",
     "link one whose `next` points to a stray"},
    {long_chain, "there is no limit, and the stack does not grow",
     "a chain of 20,000, each queuing the next"},
    {refusals, "adding may be refused, but linking cannot fail",
     "add a task with no function; with no memory, add one and link another; "
     "then add a good one"},
    {destroyed, "destroying empties the queue, and frees what it owns",
     "add one, link one and add one; destroy the queue, then run it"},
    {throwing, "a microtask that throws does not end the run",
     "the first of two microtasks throws"},
    {0}};
