#include "checker.h"
#include "combinators.h"
#include "outcome_rounds.h"

#include <stdlib.h>

static int allocations_left = -1;

void *__real_object_new(struct objects *objects, size_t size,
                        void (*finalize)(struct object *object));

void *__wrap_object_new(struct objects *objects, size_t size,
                        void (*finalize)(struct object *object))
{
    return allocations_left-- == 0 ? NULL
                                   : __real_object_new(objects, size, finalize);
}

static void run(round_script *script, const char *expected)
{
    int kept = run_in_rounds(simulated(), script);

    if (expected != NULL) {
        expect_output(expected);
    } else {
        expect_example();
    }
    expect_number("objects never freed", kept, 0);
}

static void try_all_four(struct runtime *runtime, const struct value *inputs,
                         size_t count)
{
    struct promises *promises = &runtime->promises;

    watch_outcome("all", promise_all(promises, inputs, count));
    watch_outcome("allSettled", promise_all_settled(promises, inputs, count));
    watch_outcome("race", promise_race(promises, inputs, count));
    watch_outcome("any", promise_any(promises, inputs, count));
}

static void give_values(struct runtime *runtime)
{
    struct value inputs[] = {number_value(1), number_value(2)};

    try_all_four(runtime, inputs, 2);
}

static void values(void)
{
    run(give_values, "round 2: all [1, 2] | round 2: allSettled [1, 2] | "
                     "round 2: race 1 | round 2: any 1");
}

static void give_one_of_each(struct runtime *runtime)
{
    struct value inputs[] = {promise_value(fulfilled_with(runtime, 1)),
                             promise_value(rejected_with(runtime, 2))};

    try_all_four(runtime, inputs, 2);
}

static void example(void)
{
    run(give_one_of_each, NULL);
}

/** Returns a promise that settles as `promise` does, a round later. */
static struct value delayed(struct promise *promise)
{
    return promise_value(promise_then(promise, (struct handler){0}));
}

static void give_rejections(struct runtime *runtime)
{
    struct value inputs[] = {delayed(rejected_with(runtime, 1)),
                             promise_value(rejected_with(runtime, 2))};

    try_all_four(runtime, inputs, 2);
}

static void out_of_order(void)
{
    run(give_rejections,
        "round 2: all throw 2 | round 2: race throw 2 | "
        "round 3: allSettled [throw 1, throw 2] | "
        "round 3: any throw AggregateError [throw 1, throw 2]");
}

static void give_nothing(struct runtime *runtime)
{
    try_all_four(runtime, NULL, 0);
}

static void no_inputs(void)
{
    run(give_nothing, "round 1: all [] | round 1: allSettled [] | "
                      "round 1: any throw AggregateError []");
}

static void nest_lists(struct runtime *runtime)
{
    struct value one = number_value(1);
    struct value inputs[] = {
        promise_value(promise_all(&runtime->promises, &one, 1)),
        number_value(2)};

    watch_outcome("all", promise_all(&runtime->promises, inputs, 2));
}

static void kept_values(void)
{
    run(nest_lists, "round 3: all [[1], 2]");
}

static void starve_each_allocation(struct runtime *runtime)
{
    struct value inputs[] = {number_value(1), number_value(2)};
    bool starved = true;

    for (int granted = 0; starved; granted++) {
        allocations_left = granted;

        struct promise *result = promise_all(&runtime->promises, inputs, 2);

        starved = allocations_left < 0;
        expect(starved == (result == NULL), "NULL if memory ran out",
               "something else");
    }
    allocations_left = -1;
}

static void no_memory(void)
{
    run(starve_each_allocation, "");
}

static void reject_with_an_object(struct runtime *runtime)
{
    struct promises *promises = &runtime->promises;
    struct value reason = promise_value(promise_new(promises));
    struct value inputs[] = {promise_value(promise_rejected(promises, reason)),
                             delayed(fulfilled_with(runtime, 2))};

    watch_outcome("allSettled", promise_all_settled(promises, inputs, 2));
}

static void kept_reasons(void)
{
    run(reject_with_an_object, "round 3: allSettled [throw an object, 2]");
}

const struct scenario scenarios[] = {
    {values, "a value decides the result, or is collected",
     "give 1 and 2 to each of the four"},
    {example, "a rejection decides the result, or is collected",
     "give each a promise fulfilled with 1, and one rejected with 2"},
    {out_of_order, "a list has the order of the inputs",
     "both inputs are rejected, the second a round before the first"},
    {no_inputs, "with no inputs, all have been collected at once",
     "give each of the four an empty list"},
    {kept_values, "a collected value is kept", "all([all([1]), 2])"},
    {no_memory, "if memory runs out, the result is NULL",
     "each allocation in all([1, 2]) fails in turn"},
    {kept_reasons, "a collected reason is kept too",
     "allSettled, whose first input is rejected with an object"},
    {0}};
