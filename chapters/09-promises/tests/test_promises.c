#include "promising.h"

HANDLER(add_one)
{
    return returns(number_value(value.number + 1));
}

HANDLER(throw_nine)
{
    return throws(number_value(9));
}

HANDLER(return_fulfilled)
{
    return returns(promise_value(fulfilled(5)));
}

HANDLER(return_rejected)
{
    return returns(promise_value(rejected(6)));
}

HANDLER(return_thenable)
{
    return returns(seven_at_once());
}

static struct promise *resolved_with(struct value value)
{
    struct promise *promise = promise_new(promises);

    promise_resolve(promise, value);
    return promise;
}

static void a_reaction_never_runs_at_once(void)
{
    begin();
    watch(fulfilled(1));
    watch(rejected(2));
    CHECK_OUTPUT("");
    drain();
    CHECK_OUTPUT("1@1 !2@1");
    end();
}

static void a_reaction_is_queued_at_the_later_of_then_and_resolve(void)
{
    begin();
    struct promise *promise = promise_new(promises);

    watch(promise);
    OK(queue_microtask(&fixture, say("first")));
    promise_resolve(promise, number_value(1));
    OK(queue_microtask(&fixture, say("second")));
    CHECK_SEEN(promise, "first 1@1 second 1@1");
    end();
}

static void waiters_run_oldest_first(void)
{
    begin();
    struct promise *promise = promise_new(promises);

    watch(promise_then(promise, WITH(add_one)));
    watch(promise_then(promise, WITH(throw_nine)));
    watch(promise_then(promise, WITH(NULL)));
    promise_resolve(promise, number_value(1));
    end();
    CHECK_OUTPUT("2@2 !9@2 1@2");
}

static void only_the_first_resolution_counts(void)
{
    begin();
    struct promise *settled = resolved_with(number_value(1));
    struct promise *following = resolved_with(promise_value(fulfilled(2)));

    promise_reject(settled, number_value(8));
    promise_resolve(following, number_value(8));
    watch(settled);
    CHECK_SEEN(following, "1@1 2@3");
    end();
}

static void only_its_reaction_resolves_the_result_of_then(void)
{
    begin();
    struct promise *result = promise_then(fulfilled(1), WITH(add_one));

    promise_resolve(result, number_value(8));
    CHECK_SEEN(result, "2@2");
    end();
}

static void adoption_takes_rounds(void)
{
    begin();
    CHECK_SEEN(resolved_with(seven_at_once()), "7@2");
    CHECK_SEEN(promise_resolved(promises, seven_at_once()), "7@2");
    CHECK_SEEN(resolved_with(promise_value(fulfilled(1))), "1@3");
    CHECK_SEEN(resolved_with(promise_value(rejected(1))), "!1@3");
    end();
}

static void promise_resolve_returns_a_promise_as_it_is(void)
{
    begin();
    struct promise *promise = fulfilled(1);

    CHECK(promise_resolved(promises, promise_value(promise)) == promise);
    end();
}

static void a_reason_is_never_adopted(void)
{
    begin();
    CHECK_SEEN(promise_rejected(promises, promise_value(fulfilled(1))),
               "!object@1");
    end();
}

static void a_promise_cannot_wait_for_itself(void)
{
    begin();
    struct promise *promise = promise_new(promises);

    promise_resolve(promise, promise_value(promise));
    CHECK_SEEN(promise, "!TypeError@1");
    end();
}

static struct resolver saved;

static void answer_later(struct runtime *runtime, struct thenable *thenable,
                         struct resolver resolver)
{
    (void)runtime;
    (void)thenable;
    promise_keep(resolver.promise);
    saved = resolver;
}

static void a_thenable_answers_late_and_only_once(void)
{
    struct thenable thenable = {.then = answer_later};

    begin();
    CHECK_SEEN(resolved_with(thenable_value(&thenable)), "");
    promise_resolve(saved.promise, number_value(8));
    resolver_use(saved, returns(seven_at_once()));
    resolver_use(saved, throws(number_value(8)));
    promise_release(saved.promise);
    end();
    CHECK_OUTPUT("7@2");
}

static void the_result_of_then_follows_its_handler(void)
{
    begin();
    CHECK_SEEN(promise_then(fulfilled(1), WITH(NULL)), "1@2");
    CHECK_SEEN(promise_then(fulfilled(1), WITH(add_one)), "2@2");
    CHECK_SEEN(promise_then(fulfilled(1), WITH(throw_nine)), "!9@2");
    CHECK_SEEN(promise_then(fulfilled(1), WITH(return_thenable)), "7@3");
    CHECK_SEEN(promise_then(fulfilled(1), WITH(return_fulfilled)), "5@4");
    CHECK_SEEN(promise_then(fulfilled(1), WITH(return_rejected)), "!6@4");
    end();
}

static void the_wrong_kind_of_handler_is_passed_by(void)
{
    begin();
    CHECK_SEEN(promise_then(rejected(1), WITH(add_one)), "!1@2");
    CHECK_SEEN(promise_catch(fulfilled(1), WITH(add_one)), "1@2");
    CHECK_SEEN(promise_catch(rejected(1), WITH(add_one)), "2@2");
    end();
}

static void the_second_handler_misses_a_throw_by_the_first(void)
{
    struct reaction reaction = {throw_nine, add_one, NULL, NULL};

    begin();
    CHECK_SEEN(promise_react(fulfilled(1), reaction, NULL), "!9@2");
    end();
}

static void finally_passes_on_the_original_outcome(void)
{
    begin();
    CHECK_SEEN(promise_finally(fulfilled(1), WITH(note_value)),
               "undefined@1 1@4");
    CHECK_SEEN(promise_finally(rejected(1), WITH(note_value)),
               "undefined@1 !1@4");
    CHECK_SEEN(promise_finally(fulfilled(1), WITH(return_fulfilled)), "1@4");
    CHECK_SEEN(promise_finally(fulfilled(1), WITH(NULL)), "1@2");
    end();
}

static void a_failure_in_finally_replaces_the_outcome(void)
{
    begin();
    CHECK_SEEN(promise_finally(fulfilled(1), WITH(throw_nine)), "!9@2");
    CHECK_SEEN(promise_finally(rejected(1), WITH(return_rejected)), "!6@4");
    end();
}

static void note_tracking(void *tracker, struct promise *promise)
{
    OK(console_log((struct runtime *)tracker, "%s",
                   promise->handled ? "handled" : "unhandled"));
}

static void the_tracker_hears_of_a_rejection_with_no_handler(void)
{
    begin();
    promises->track = note_tracking;
    promises->tracker = &fixture;

    struct promise *late = rejected(1);
    struct promise *early = promise_new(promises);

    CHECK_OUTPUT("unhandled");
    watch(late);
    watch(late);
    CHECK_OUTPUT("handled");
    watch(early);
    promise_reject(early, number_value(2));
    end();
    CHECK_OUTPUT("!1@1 !1@1 !2@1");
}

CASES(CASE(a_reaction_never_runs_at_once),
      CASE(a_reaction_is_queued_at_the_later_of_then_and_resolve),
      CASE(waiters_run_oldest_first), CASE(only_the_first_resolution_counts),
      CASE(only_its_reaction_resolves_the_result_of_then),
      CASE(adoption_takes_rounds),
      CASE(promise_resolve_returns_a_promise_as_it_is),
      CASE(a_reason_is_never_adopted), CASE(a_promise_cannot_wait_for_itself),
      CASE(a_thenable_answers_late_and_only_once),
      CASE(the_result_of_then_follows_its_handler),
      CASE(the_wrong_kind_of_handler_is_passed_by),
      CASE(the_second_handler_misses_a_throw_by_the_first),
      CASE(finally_passes_on_the_original_outcome),
      CASE(a_failure_in_finally_replaces_the_outcome),
      CASE(the_tracker_hears_of_a_rejection_with_no_handler));
