#include "checker.h"
#include "outcome_rounds.h"

static void run(round_script *script, const char *expected)
{
    int kept = run_in_rounds(simulated(), script);

    if (expected != NULL) {
        expect_output(expected);
    } else {
        expect_example();
    }
    expect_number("promises never freed", kept, 0);
}

static struct promise *watched(struct runtime *runtime, char *label)
{
    struct promise *promise = promise_new(&runtime->promises);

    watch_outcome(label, promise);
    return promise;
}

static void give_plain_answers(struct runtime *runtime)
{
    promise_resolve(watched(runtime, "a"), number_value(1));
    promise_reject(watched(runtime, "b"), number_value(2));
    promise_resolve(watched(runtime, "c"), pointer_value(NULL));
}

static void plain(void)
{
    run(give_plain_answers,
        "round 1: a 1 | round 1: b throw 2 | round 1: c an object");
}

/** Answers with what its context points to, and then tries to take it back. */
static void answer_twice(struct runtime *runtime, struct thenable *thenable,
                         struct resolver resolver)
{
    expect(runtime != NULL && current_round > 0,
           "`then` to be given the runtime, in a microtask", "it was not");
    resolver_use(resolver, returns(*(struct value *)thenable->context));
    resolver_use(resolver, throws(number_value(99)));
}

static struct value thenable_of_two(void)
{
    static struct value two = {.kind = VALUE_NUMBER, .number = 2};
    static struct thenable thenable = {answer_twice, &two};

    return thenable_value(&thenable);
}

static void answer_again(struct runtime *runtime)
{
    struct promise *a = watched(runtime, "a");
    struct promise *b = watched(runtime, "b");

    promise_resolve(a, number_value(1));
    promise_reject(a, number_value(2));
    promise_reject(b, number_value(3));
    promise_resolve(b, number_value(4));
    watch_outcome("a", a);
    watch_outcome("b", b);
    promise_resolve(NULL, number_value(5));
}

static void first_answer(void)
{
    run(answer_again, "round 1: a 1 | round 1: b throw 3 | round 1: a 1 | "
                      "round 1: b throw 3");
}

static void resolve_three_ways(struct runtime *runtime)
{
    promise_resolve(watched(runtime, "value"), number_value(1));
    promise_resolve(watched(runtime, "thenable"), thenable_of_two());
    promise_resolve(watched(runtime, "promise"),
                    promise_value(fulfilled_with(runtime, 3)));
}

static void example(void)
{
    run(resolve_three_ways, NULL);
}

static void answer_while_adopting(struct runtime *runtime)
{
    struct promise *outer = watched(runtime, "outer");
    struct promise *inner = promise_new(&runtime->promises);

    promise_resolve(outer, promise_value(inner));
    promise_resolve(outer, number_value(1));
    promise_reject(inner, number_value(2));
}

static void locked_in(void)
{
    run(answer_while_adopting, "round 3: outer throw 2");
}

static void nest_thenables(struct runtime *runtime)
{
    static struct value inner;
    static struct thenable outer = {answer_twice, &inner};

    inner = thenable_of_two();
    promise_resolve(watched(runtime, "a"), thenable_value(&outer));
}

static void nested(void)
{
    run(nest_thenables, "round 3: a 2");
}

static void reject_with_a_promise(struct runtime *runtime)
{
    promise_reject(watched(runtime, "a"),
                   promise_value(fulfilled_with(runtime, 1)));
}

static void reasons(void)
{
    run(reject_with_a_promise, "round 1: a throw an object");
}

static void resolve_hopelessly(struct runtime *runtime)
{
    struct promise *itself = watched(runtime, "itself");
    struct promise *no_thenable = watched(runtime, "no thenable");

    promise_resolve(itself, promise_value(itself));
    promise_resolve(watched(runtime, "no promise"), promise_value(NULL));
    promise_resolve(no_thenable, thenable_value(NULL));
    expect(no_thenable->settled, "a NULL thenable to reject at once",
           "a promise that is still pending");
}

static void hopeless(void)
{
    run(resolve_hopelessly,
        "round 1: itself throw TypeError | round 1: no promise throw Error | "
        "round 1: no thenable throw Error");
}

const struct scenario scenarios[] = {
    {plain, "a plain value or a rejection settles a promise at once",
     "resolve a with 1, reject b with 2, and resolve c with a plain pointer"},
    {first_answer, "a stale ticket is ignored, and so is a NULL promise",
     "answer a and b twice each, and look again; then resolve NULL"},
    {example, "a thenable or a promise is adopted, from a microtask",
     "resolve with 1, with a thenable of 2, and with a promise of 3"},
    {locked_in, "a promise that is adopting takes no other answer",
     "resolve outer with inner, then with 1; reject inner with 2"},
    {nested, "a thenable may answer with another, but only once",
     "a thenable answers with a thenable of 2, and each then tries to reject"},
    {reasons, "a rejection's reason is never adopted",
     "reject a with a promise"},
    {hopeless, "a promise cannot adopt itself, or NULL",
     "resolve with the promise itself, a NULL promise and a NULL thenable"},
    {0}};
