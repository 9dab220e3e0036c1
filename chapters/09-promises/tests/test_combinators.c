#include "combinators.h"
#include "promising.h"

typedef struct promise *combinator(struct promises *promises,
                                   const struct value *inputs, size_t count);

static struct promise *of(combinator *combine, struct promise *first,
                          struct promise *second)
{
    struct value inputs[] = {promise_value(first), promise_value(second)};

    return combine(promises, inputs, 2);
}

static void all_takes_every_value_or_the_first_reason(void)
{
    begin();
    CHECK_SEEN(of(promise_all, fulfilled(1), fulfilled(2)), "[1,2]@2");
    CHECK_SEEN(of(promise_all, rejected(1), rejected(2)), "!1@2");
    CHECK_SEEN(of(promise_all, promise_new(promises), rejected(2)), "!2@2");
    CHECK_SEEN(of(promise_all, promise_new(promises), fulfilled(2)), "");
    end();
}

static void all_settled_takes_every_outcome(void)
{
    begin();
    CHECK_SEEN(of(promise_all_settled, rejected(1), fulfilled(2)), "[!1,2]@2");
    CHECK_SEEN(of(promise_all_settled, rejected(1), promise_new(promises)), "");
    end();
}

static void race_takes_the_first_outcome(void)
{
    begin();
    CHECK_SEEN(of(promise_race, fulfilled(1), rejected(2)), "1@2");
    CHECK_SEEN(of(promise_race, rejected(1), fulfilled(2)), "!1@2");
    CHECK_SEEN(of(promise_race, promise_new(promises), fulfilled(2)), "2@2");
    end();
}

static void any_takes_the_first_value_or_every_reason(void)
{
    begin();
    CHECK_SEEN(of(promise_any, rejected(1), fulfilled(2)), "2@2");
    CHECK_SEEN(of(promise_any, fulfilled(1), fulfilled(2)), "1@2");
    CHECK_SEEN(of(promise_any, rejected(1), rejected(2)),
               "!AggregateError[!1,!2]@2");
    end();
}

static void with_no_inputs_only_race_waits(void)
{
    begin();
    CHECK_SEEN(promise_all(promises, NULL, 0), "[]@1");
    CHECK_SEEN(promise_all_settled(promises, NULL, 0), "[]@1");
    CHECK_SEEN(promise_any(promises, NULL, 0), "!AggregateError[]@1");
    CHECK_SEEN(promise_race(promises, NULL, 0), "");
    end();
}

static void results_keep_the_order_of_the_inputs(void)
{
    begin();
    struct value inputs[] = {seven_at_once(), number_value(1),
                             promise_value(fulfilled(2))};

    CHECK_SEEN(promise_all(promises, inputs, 3), "[7,1,2]@3");
    end();
}

static void a_list_outlives_the_call_that_made_it(void)
{
    begin();
    struct promise *inner = of(promise_all, fulfilled(1), fulfilled(2));
    struct promise *outer = promise_keep(of(promise_all, inner, inner));

    drain();
    CHECK_SEEN(outer, "[[1,2],[1,2]]@1");
    promise_release(outer);
    end();
}

static void a_loser_counts_as_handled(void)
{
    combinator *each[] = {promise_all, promise_all_settled, promise_race,
                          promise_any};

    begin();
    for (size_t i = 0; i < 4; i++) {
        struct promise *loser = promise_keep(promise_new(promises));

        of(each[i], each[i] == promise_all ? rejected(1) : fulfilled(1), loser);
        drain();
        promise_reject(loser, number_value(2));
        CHECK(loser->handled);
        promise_release(loser);
    }
    end();
}

CASES(CASE(all_takes_every_value_or_the_first_reason),
      CASE(all_settled_takes_every_outcome), CASE(race_takes_the_first_outcome),
      CASE(any_takes_the_first_value_or_every_reason),
      CASE(with_no_inputs_only_race_waits),
      CASE(results_keep_the_order_of_the_inputs),
      CASE(a_list_outlives_the_call_that_made_it),
      CASE(a_loser_counts_as_handled));
