#include "combinators.h"

/* The four differ only in which outcomes end the wait at once. */
struct rules {
    const char *name;
    bool value_decides;
    bool reason_decides;
};

/* One call of a combinator. Each input's reaction keeps it. */
struct tally {
    struct object object;
    struct rules rules;
    struct promise *result;
    struct outcomes *collected;
    size_t missing;
    /* Reaction n's context is &seats[n]: that says both "which" and "whose". */
    struct tally *seats[];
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

/** Every input is in, and none of them decided the matter. */
static void conclude(struct tally *tally)
{
    struct value list = {.kind = VALUE_LIST, .list = tally->collected};

    if (!tally->rules.value_decides) {
        promise_resolve(tally->result, list);
    } else if (!tally->rules.reason_decides) {
        list.kind = VALUE_ERROR_LIST;
        promise_reject(tally->result, list);
    }
}

static struct outcome record(struct tally **seat, struct outcome outcome)
{
    struct tally *tally = *seat;

    if (outcome.rejected ? tally->rules.reason_decides
                         : tally->rules.value_decides) {
        resolver_use((struct resolver){tally->result, 0}, outcome);
    } else {
        value_keep(outcome.value);
        tally->collected->items[seat - tally->seats] = outcome;
        if (--tally->missing == 0) {
            conclude(tally);
        }
    }
    return returns(UNDEFINED);
}

static struct outcome on_value(struct runtime *runtime, struct value value,
                               void *seat)
{
    (void)runtime;
    return record(seat, returns(value));
}

static struct outcome on_reason(struct runtime *runtime, struct value reason,
                                void *seat)
{
    (void)runtime;
    return record(seat, throws(reason));
}

static struct tally *new_tally(struct promises *promises, size_t count,
                               struct rules rules)
{
    struct objects *objects = &promises->objects;
    struct promise *result = promise_new(promises);
    struct outcomes *collected =
        object_new(objects, sizeof *collected + count * sizeof(struct outcome),
                   finalize_outcomes);
    struct tally *tally =
        object_new(objects, sizeof *tally + count * sizeof(struct tally *),
                   finalize_tally);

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
    struct tally *tally = new_tally(promises, count, rules);

    if (tally == NULL) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        struct promise *input = promise_resolved(promises, inputs[i]);
        struct reaction reaction = {on_value, on_reason, &tally->seats[i],
                                    &tally->object};

        tally->seats[i] = tally;
        if (promise_react(input, reaction, rules.name) == NULL) {
            tally->result->handled = true; /* Nobody will ever see it. */
            return NULL;
        }
    }
    if (count == 0) {
        conclude(tally);
    }
    return tally->result;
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
