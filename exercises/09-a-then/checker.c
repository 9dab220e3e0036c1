#include "checker.h"
#include "outcome_rounds.h"

enum {
    MANY = 100000
};

static int calls;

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

static struct outcome add_one(struct runtime *runtime, struct value value,
                              void *context)
{
    (void)runtime;
    (void)context;
    return returns(number_value(value.number + 1));
}

static struct outcome throw_it(struct runtime *runtime, struct value value,
                               void *context)
{
    (void)runtime;
    (void)context;
    return throws(value);
}

static struct promise *then(struct promise *promise, handler_function *handler)
{
    return promise_then(promise, (struct handler){.run = handler});
}

static void attach_to_fulfilled(struct runtime *runtime)
{
    watch_outcome("a", fulfilled_with(runtime, 5));
    note("script ends");
}

static void already_settled(void)
{
    run(attach_to_fulfilled, "script ends | round 1: a 5");
}

static void settle_with_a_waiter(struct runtime *runtime)
{
    struct promise *promise = promise_new(&runtime->promises);

    then(promise, add_one);
    promise_resolve(promise, number_value(1));
    expect(promise->settled, "`settled` to be set", "it is false");
    expect(promise->waiters == NULL, "`waiters` to be NULL",
           "it still points to a job");
}

static void no_waiters_left(void)
{
    run(settle_with_a_waiter, "");
}

static void attach_without_catching(struct runtime *runtime)
{
    struct promise *early = promise_new(&runtime->promises);
    struct promise *late = rejected_with(runtime, 2);
    struct handler recover = {.run = add_one};

    promise_catch(then(early, add_one), recover);
    promise_reject(early, number_value(1));
    promise_catch(then(late, add_one), recover);
    expect(early->handled, "a to be `handled`", "it is not");
    expect(late->handled, "b to be `handled`", "it is not");
}

static void any_waiter_handles(void)
{
    run(attach_without_catching, "");
}

static void make_chain(struct runtime *runtime)
{
    struct promise *a = fulfilled_with(runtime, 5);
    struct promise *b = then(a, add_one);

    watch_outcome("a", a);
    watch_outcome("b", b);
    watch_outcome("c", then(b, add_one));
}

static void example(void)
{
    run(make_chain, NULL);
}

static void attach_around_settling(struct runtime *runtime)
{
    struct promise *promise = promise_new(&runtime->promises);

    watch_outcome("first", promise);
    watch_outcome("second", promise);
    watch_outcome("third", promise);
    MUST(queue_microtask(runtime, say("microtask")));
    promise_resolve(promise, number_value(1));
    watch_outcome("late", promise);
}

static void in_order(void)
{
    run(attach_around_settling,
        "microtask | round 1: first 1 | round 1: second 1 | round 1: third 1 | "
        "round 1: late 1");
}

static void throw_and_catch(struct runtime *runtime)
{
    struct handler recover = {.run = add_one};
    struct promise *thrown = then(fulfilled_with(runtime, 1), throw_it);

    watch_outcome("rejected", rejected_with(runtime, 9));
    watch_outcome("thrown", thrown);
    watch_outcome("caught", promise_catch(thrown, recover));
}

static void rejections(void)
{
    run(throw_and_catch,
        "round 1: rejected throw 9 | round 2: thrown throw 1 | "
        "round 3: caught 2");
}

static void leave_handlers_out(struct runtime *runtime)
{
    struct handler recover = {.run = add_one};

    watch_outcome("value", promise_catch(fulfilled_with(runtime, 1), recover));
    watch_outcome("reason", then(rejected_with(runtime, 2), add_one));
}

static void passing_on(void)
{
    run(leave_handlers_out, "round 2: value 1 | round 2: reason throw 2");
}

static struct outcome return_promise(struct runtime *runtime,
                                     struct value value, void *context)
{
    (void)context;
    return returns(promise_value(promise_resolved(&runtime->promises, value)));
}

static struct outcome throw_promise(struct runtime *runtime, struct value value,
                                    void *context)
{
    return throws(return_promise(runtime, value, context).value);
}

static void end_with_promises(struct runtime *runtime)
{
    watch_outcome("returned", then(fulfilled_with(runtime, 1), return_promise));
    watch_outcome("thrown", then(fulfilled_with(runtime, 1), throw_promise));
}

static void adoption(void)
{
    run(end_with_promises,
        "round 2: thrown throw an object | round 4: returned 1");
}

static void track(void *tracker, struct promise *promise)
{
    (void)tracker;
    expect(promise->settled, "the tracker to see a settled promise",
           "a pending one");
    note("%d is %s", (int)promise->outcome.value.number,
         promise->handled ? "handled" : "unhandled");
}

static void reject_with_and_without_waiters(struct runtime *runtime)
{
    struct promise *early = promise_new(&runtime->promises);
    struct promise *good = promise_new(&runtime->promises);
    struct handler recover = {.run = add_one};

    runtime->promises.track = track;
    promise_catch(early, recover);
    promise_reject(early, number_value(1));
    promise_catch(early, recover);

    struct promise *late = rejected_with(runtime, 2);

    promise_catch(late, recover);
    promise_catch(late, recover);
    promise_resolve(good, number_value(3));
    promise_catch(good, recover);
}

static void tracking(void)
{
    run(reject_with_and_without_waiters, "2 is unhandled | 2 is handled");
}

static struct outcome count_call(struct runtime *runtime, struct value value,
                                 void *context)
{
    (void)runtime;
    (void)context;
    calls++;
    return returns(value);
}

static void attach_many(struct runtime *runtime)
{
    struct promise *source = promise_new(&runtime->promises);

    for (int i = 0; i < MANY; i++) {
        then(source, count_call);
    }
    promise_resolve(source, UNDEFINED);
}

static void many_waiters(void)
{
    run(attach_many, "");
    expect_number("handlers called", calls, MANY);
}

const struct scenario scenarios[] = {
    {already_settled, "a settled promise calls its handler from a microtask",
     "attach a handler to a promise that is fulfilled with 5"},
    {no_waiters_left, "a settled promise has no `waiters` left",
     "attach a handler to a pending promise, and resolve it"},
    {example, "what a handler returns fulfils its waiter",
     "b = a.then(addOne); c = b.then(addOne)"},
    {in_order,
     "waiters are queued at settling, in the order they were attached",
     "attach three, queue a microtask, resolve, and attach one more"},
    {any_waiter_handles,
     "any waiter makes its source `handled`, even one that cannot catch",
     "a.then(addOne) before a is rejected, and b.then(addOne) after b is"},
    {rejections, "a rejection goes to on_rejected, and a throw rejects",
     "one promise is rejected with 9; a handler throws 1, and addOne catches"},
    {passing_on, "with no handler for it, an outcome is passed on",
     "catch on a fulfilled promise, and then on a rejected one"},
    {adoption, "a returned value may be adopted, but never a thrown one",
     "one handler returns a promise, and another throws one"},
    {tracking,
     "the tracker hears of an unhandled rejection, and of its first waiter",
     "1 is rejected after a catch, 2 before two of them, and 3 is fulfilled"},
    {many_waiters, "a promise may have very many waiters",
     "attach 100,000 handlers to one pending promise, and resolve it"},
    {0}};
