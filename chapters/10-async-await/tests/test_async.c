#include "async.h"
#include "promising.h"
#include "scarcity.h"

#include <stdlib.h>

/* Begins an async function's body. */
#define BODY(name)                                                             \
    static struct outcome name(                                                \
        __attribute__((unused)) struct runtime *runtime, struct frame *frame,  \
        __attribute__((unused)) struct outcome awaited)

/* Calls a body whose only local is one value. */
#define CALL(function, argument)                                               \
    async_call(promises, &(function), (struct value[]){argument})

#define ASYNC(name)                                                            \
    BODY(name##_body);                                                         \
    static const struct async_function name = {                                \
        .body = name##_body, .locals_size = sizeof(struct value)};             \
    BODY(name##_body)

#define ARGUMENT (*(struct value *)frame->locals)

ASYNC(just_return)
{
    return returns(ARGUMENT);
}

ASYNC(just_throw)
{
    return throws(ARGUMENT);
}

ASYNC(return_await)
{
    return frame->step == 0 ? await(frame, 1, ARGUMENT) : awaited;
}

ASYNC(note_each_step)
{
    note(awaited);
    return frame->step == 0 ? await(frame, 1, ARGUMENT) : returns(UNDEFINED);
}

static void a_body_runs_at_once_as_far_as_its_first_await(void)
{
    begin();
    CALL(note_each_step, number_value(1));
    CHECK_OUTPUT("undefined@0");
    end();
    CHECK_OUTPUT("1@1");
}

static void only_a_thenable_takes_two_rounds_to_await(void)
{
    begin();
    CALL(note_each_step, seven_at_once());
    CALL(note_each_step, promise_value(fulfilled(1)));
    CALL(note_each_step, promise_value(rejected(2)));
    end();
    CHECK_OUTPUT("undefined@0 undefined@0 undefined@0 1@1 !2@1 7@2");
}

static void the_result_depends_on_how_the_body_ends(void)
{
    begin();
    CHECK_SEEN(CALL(just_return, number_value(1)), "1@1");
    CHECK_SEEN(CALL(just_throw, number_value(1)), "!1@1");
    CHECK_SEEN(CALL(just_return, seven_at_once()), "7@2");
    CHECK_SEEN(CALL(return_await, promise_value(fulfilled(1))), "1@2");
    CHECK_SEEN(CALL(return_await, promise_value(rejected(1))), "!1@2");
    CHECK_SEEN(CALL(just_return, promise_value(fulfilled(1))), "1@3");
    end();
}

static void with_no_arguments_the_locals_are_zero(void)
{
    begin();
    CHECK_SEEN(async_call(promises, &just_return, NULL), "undefined@1");
    end();
}

static long most_blocks;

ASYNC(count_down)
{
    most_blocks = live_blocks > most_blocks ? live_blocks : most_blocks;
    if (awaited.rejected || ARGUMENT.number == 0) {
        return awaited;
    }
    return await(frame, 1, number_value(ARGUMENT.number--));
}

static void each_call_has_its_own_locals(void)
{
    begin();
    watch(CALL(count_down, number_value(3)));
    CHECK_SEEN(CALL(count_down, number_value(1)), "1@2 1@4");
    end();
}

static void a_long_loop_of_awaits_needs_no_more_memory(void)
{
    begin();
    long blocks = live_blocks;

    most_blocks = 0;
    CHECK_SEEN(CALL(count_down, number_value(100000)), "1@100001");
    CHECK(most_blocks - blocks < 10);
    end();
}

static void free_buffer(void *locals)
{
    free(((struct value *)locals)->pointer);
}

BODY(hold_a_buffer_body)
{
    struct value promise = ARGUMENT;

    CHECK_EQUAL(frame->step, 0);
    ARGUMENT = pointer_value(malloc(1));
    return await(frame, 1, promise);
}

static const struct async_function hold_a_buffer = {
    .body = hold_a_buffer_body,
    .locals_size = sizeof(struct value),
    .finalize = free_buffer,
};

static void a_call_that_can_never_resume_is_freed(void)
{
    begin();
    long blocks = live_blocks;

    CHECK_SEEN(CALL(hold_a_buffer, promise_value(promise_new(promises))), "");
    CHECK_EQUAL(live_blocks, blocks);
    end();
}

static void a_call_still_waiting_at_the_end_is_finalized(void)
{
    long blocks = live_blocks;

    begin();
    struct promise *pending = promise_keep(promise_new(promises));

    CHECK_SEEN(CALL(hold_a_buffer, promise_value(pending)), "");
    runtime_destroy(&fixture);
    CHECK_EQUAL(live_blocks, blocks);
}

static void deeply_nested_calls_settle_or_are_freed(void)
{
    begin();
    for (int settle = 0; settle < 2; settle++) {
        struct promise *innermost = promise_keep(promise_new(promises));
        struct promise *outermost = innermost;

        for (int i = 0; i < 100000; i++) {
            outermost = CALL(return_await, promise_value(outermost));
        }
        CHECK_SEEN(outermost, "");
        if (settle) {
            promise_resolve(innermost, number_value(1));
        }
        promise_release(innermost);
    }
    end();
    CHECK_OUTPUT("1@100001");
}

static void attempt_nested_calls(long count)
{
    begin();
    fail_allocation(count);

    struct promise *inner = CALL(count_down, number_value(3));
    struct promise *result =
        promise_keep(CALL(return_await, promise_value(inner)));

    drain();
    CHECK(result != NULL || allocation_failed);
    if (result != NULL) {
        CHECK(result->settled);
        CHECK_EQUAL(result->outcome.rejected, allocation_failed);
    }
    promise_release(result);
    end();
}

static void a_failed_allocation_gives_null_or_a_rejection(void)
{
    CHECK(fail_each_allocation(attempt_nested_calls) >= 8);
}

CASES(CASE(a_body_runs_at_once_as_far_as_its_first_await),
      CASE(only_a_thenable_takes_two_rounds_to_await),
      CASE(the_result_depends_on_how_the_body_ends),
      CASE(with_no_arguments_the_locals_are_zero),
      CASE(each_call_has_its_own_locals),
      CASE(a_long_loop_of_awaits_needs_no_more_memory),
      CASE(a_call_that_can_never_resume_is_freed),
      CASE(a_call_still_waiting_at_the_end_is_finalized),
      CASE(deeply_nested_calls_settle_or_are_freed),
      CASE(a_failed_allocation_gives_null_or_a_rejection));
