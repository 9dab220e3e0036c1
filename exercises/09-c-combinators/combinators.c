/*
 * `all`, `allSettled`, `race` and `any`: one function with four sets of rules.
 */
#include "combinators.h"

/* The four differ only in which outcomes end the wait at once. */
struct rules {
    const char *name;
    bool value_decides;
    bool reason_decides;
};

/* The context of one input's reaction. */
struct input {
    struct tally *tally; /* The call that it belongs to. */
    size_t index;        /* Its place among that call's inputs. */
};

/* One call of a combinator. Each input's reaction keeps it. */
struct tally {
    struct object object;
    struct rules rules;
    struct promise *result;     /* What the call returned. */
    struct outcomes *collected; /* Has room for every input's outcome. */
    size_t missing;             /* How many are not yet collected. */
    struct input inputs[];
};

static void finalize_outcomes(struct object *object)
{
    struct outcomes *outcomes = (struct outcomes *)object;

    for (size_t i = 0; i < outcomes->count; i++) {
        value_release(outcomes->items[i].value);
    }
}

static void finalize_tally(struct object *object)
{
    struct tally *tally = (struct tally *)object;

    promise_release(tally->result);
    object_release((struct object *)tally->collected);
}

/** Hears how one input has settled. */
static void record(const struct input *input, struct outcome outcome)
{
    /* TODO */
}

static struct outcome on_value(struct runtime *runtime, struct value value,
                               void *input)
{
    (void)runtime;
    record(input, returns(value));
    return returns(UNDEFINED);
}

static struct outcome on_reason(struct runtime *runtime, struct value reason,
                                void *input)
{
    (void)runtime;
    record(input, throws(reason));
    return returns(UNDEFINED);
}

/** Has record() hear how an input settles. False if memory ran out. */
static bool watch_input(struct tally *tally, size_t index, struct value value)
{
    struct promise *promise =
        promise_resolved(promises_of(tally->result), value);
    struct reaction reaction = {on_value, on_reason, &tally->inputs[index],
                                &tally->object};

    tally->inputs[index] = (struct input){tally, index};
    if (promise_react(promise, reaction, tally->rules.name) == NULL) {
        tally->result->handled = true; /* Nobody will ever see it. */
        return false;
    }
    return true;
}

/** Returns a tally on loan, with all its inputs missing; or NULL. */
static struct tally *new_tally(struct promises *promises, size_t count,
                               struct rules rules)
{
    struct objects *objects = &promises->objects;
    struct promise *result = promise_new(promises);
    struct outcomes *collected =
        object_new(objects, sizeof *collected + count * sizeof(struct outcome),
                   finalize_outcomes);
    struct tally *tally = object_new(
        objects, sizeof *tally + count * sizeof(struct input), finalize_tally);

    if (result == NULL || collected == NULL || tally == NULL) {
        return NULL; /* The others are on loan, so nothing leaks. */
    }
    collected->count = count;
    object_keep(&collected->object);
    tally->rules = rules;
    tally->result = promise_keep(result);
    tally->collected = collected;
    tally->missing = count;
    return tally;
}

static struct promise *combine(struct promises *promises,
                               const struct value *inputs, size_t count,
                               struct rules rules)
{
    /* TODO */
    return NULL;
}

struct promise *promise_all(struct promises *promises,
                            const struct value *inputs, size_t count)
{
    struct rules rules = {.name = "(all)", .reason_decides = true};

    return combine(promises, inputs, count, rules);
}

struct promise *promise_all_settled(struct promises *promises,
                                    const struct value *inputs, size_t count)
{
    struct rules rules = {.name = "(allSettled)"};

    return combine(promises, inputs, count, rules);
}

struct promise *promise_race(struct promises *promises,
                             const struct value *inputs, size_t count)
{
    struct rules rules = {
        .name = "(race)", .value_decides = true, .reason_decides = true};

    return combine(promises, inputs, count, rules);
}

struct promise *promise_any(struct promises *promises,
                            const struct value *inputs, size_t count)
{
    struct rules rules = {.name = "(any)", .value_decides = true};

    return combine(promises, inputs, count, rules);
}
