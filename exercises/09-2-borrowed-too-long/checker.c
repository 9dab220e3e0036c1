#include "checker.h"
#include "exercise.h"

static struct runtime runtime;
static struct cache cache;
static int lookups, finished;

static void finish(struct runtime *given, void *promise)
{
    (void)given;
    finished++;
    promise_resolve(promise, number_value(finished));
    promise_release(promise);
}

static struct promise *look_up(struct runtime *given)
{
    struct promise *promise = promise_keep(promise_new(&given->promises));

    note("lookup %d begins", ++lookups);
    OK(set_timeout(given, (struct task){finish, promise, NULL}, 10));
    return promise;
}

static struct outcome print(struct runtime *given, struct value value,
                            void *context)
{
    (void)context;
    note("answer %d at %d", (int)value.number, (int)given->loop.core.now);
    return returns(value);
}

static void ask(struct runtime *given, void *context)
{
    promise_then(cache_get(given, context), (struct handler){.run = print});
}

static void forget(struct runtime *given, void *context)
{
    (void)given;
    cache_forget(context);
}

static int objects_left(void)
{
    const struct link *end = &runtime.promises.objects.kept.head;
    int count = 0;

    for (struct link *link = end->next; link != end; link = link->next) {
        count++;
    }
    return count;
}

static void at(double time, void (*action)(struct runtime *, void *))
{
    OK(set_timeout(&runtime, (struct task){action, &cache, NULL}, time));
}

/** Returns how many promises were never freed. */
static int run(void (*script)(struct runtime *, void *))
{
    cache = (struct cache){.look_up = look_up};
    lookups = finished = 0;
    OK(runtime_init(&runtime, simulated()));
    at(1, ask);
    at(100, forget);
    OK(runtime_run(&runtime, (struct task){.run = script}));

    int left = objects_left();

    runtime_destroy(&runtime);
    return left;
}

static void ask_early_and_late(struct runtime *given, void *context)
{
    (void)given;
    (void)context;
    at(5, ask);
    at(30, ask);
}

static void example(void)
{
    run(ask_early_and_late);
    expect_example();
}

static void nothing_is_left(void)
{
    expect_number("promises never freed", run(ask_early_and_late), 0);
}

static void forget_in_mid_lookup(struct runtime *given, void *context)
{
    (void)given;
    (void)context;
    at(3, forget);
    at(4, forget);
    at(5, ask);
}

static void forgetting_early(void)
{
    expect_number("promises never freed", run(forget_in_mid_lookup), 0);
    expect_output("lookup 1 begins | lookup 2 begins | answer 1 at 11 | "
                  "answer 2 at 15");
}

const struct scenario scenarios[] = {
    {example, "early and late callers share one lookup",
     "a lookup takes 10 ms; ask at 1, 5 and 30"},
    {nothing_is_left, "a forgotten promise is freed",
     "ask three times, then forget"},
    {forgetting_early, "forgetting does not disturb those who already asked",
     "ask at 1, forget at 3 and 4, ask at 5"},
    {0}};
