#include "ending.h"

#include <errno.h>

static struct promise *first, *second;

static struct outcome ignore(struct runtime *runtime, struct value value,
                             void *context)
{
    (void)runtime;
    (void)value;
    (void)context;
    return returns(UNDEFINED);
}

static void handle(struct promise *promise)
{
    CHECK(promise_catch(promise, (struct handler){.run = ignore}) != NULL);
}

static void be_born_listening(void)
{
    be_born();
    listen_for(ON_UNCAUGHT_EXCEPTION);
    listen_for(ON_UNHANDLED_REJECTION);
    listen_for(ON_REJECTION_HANDLED);
    first = reject("a");
    second = reject("b");
}

static void handle_first(__attribute__((unused)) struct runtime *runtime,
                         __attribute__((unused)) void *context)
{
    handle(first);
}

STEP(handle_first_in_a_tick)
{
    OK(next_tick(runtime, TASK(handle_first)));
}

static void a_handler_is_in_time_until_both_queues_are_empty(void)
{
    be_born_listening();
    OK(queue_microtask(&subject, TASK(handle_first_in_a_tick)));
    OK(set_immediate(&subject, say("immediate")));
    CHECK_END(NOTHING, 0, "unhandled:b immediate");
}

STEP(reject_and_handle_both)
{
    reject("c");
    handle(second);
    handle(first);
    handle(first);
    OK(next_tick(runtime, say("tick")));
}

static void late_handlers_are_reported_once_and_first(void)
{
    be_born_listening();
    OK(set_timeout(&subject, TASK(reject_and_handle_both), 1));
    CHECK_END(NOTHING, 0,
              "unhandled:a unhandled:b tick handled:b handled:a unhandled:c");
}

static void only_the_end_of_a_chain_is_unhandled(void)
{
    be_born_listening();
    CHECK(promise_then(first, (struct handler){.run = ignore}) != NULL);
    CHECK_END(NOTHING, 0, "unhandled:b unhandled:a");
}

STEP(handle_second_and_tick)
{
    print_event(runtime, "unhandled");
    handle(second);
    OK(next_tick(runtime, say("tick")));
}

static void all_are_judged_before_any_is_reported(void)
{
    be_born_listening();
    process_on(&subject, ON_UNHANDLED_REJECTION, TASK(handle_second_and_tick));
    CHECK_END(NOTHING, 0, "unhandled:a unhandled:b tick tick");
}

static void with_no_listener_each_becomes_an_uncaught_error(void)
{
    be_born_listening();
    process_off(&subject, ON_UNHANDLED_REJECTION);
    CHECK_END(NOTHING, 0, "caught(promise):a caught(promise):b");
}

static void a_listener_that_throws_never_hears_of_the_rest(void)
{
    be_born_listening();
    process_on(&subject, ON_UNHANDLED_REJECTION, throwing("x"));
    CHECK_END(NOTHING, 0, "caught:x");
}

static void a_reported_promise_is_freed_with_its_last_reference(void)
{
    be_born_listening();
    handle(first);
    promise_release(first);
    promise_release(second);
    scope_drain(&subject.scope);
    CHECK(list_is_empty(&subject.promises.objects.kept));
    CHECK_END(NOTHING, 0, "unhandled:b");
}

static void print_rounds(struct runtime *runtime, void *context)
{
    int *round = context;

    OK(console_log(runtime, "%d", ++*round));
    if (*round < 6) {
        OK(queue_microtask(runtime, (struct task){print_rounds, round, NULL}));
    }
}

static struct outcome count_and_end(struct runtime *runtime, struct value value,
                                    void *outcome)
{
    static int round;

    (void)value;
    round = 0;
    OK(queue_microtask(runtime, (struct task){print_rounds, &round, NULL}));
    return *(struct outcome *)outcome;
}

static void start_module(struct outcome outcome)
{
    static struct outcome copy;

    copy = outcome;
    OK(run_module(&subject, (struct handler){count_and_end, &copy, NULL}));
}

static void a_failed_module_is_uncaught_some_rounds_later(void)
{
    be_born();
    listen_for(ON_UNHANDLED_REJECTION);
    listen_for(ON_EXIT);
    start_module(throws(error_value("a")));
    CHECK_END(NOTHING, 1, "1 2 3 4 exit1");

    be_born();
    listen_for(ON_UNCAUGHT_EXCEPTION);
    start_module(returns(promise_value(reject("a"))));
    CHECK_END(NOTHING, 0, "1 2 3 4 5 caught(promise):a 6");
}

static struct promise *start_waiting_module(void)
{
    be_born();
    listen_for(ON_EXIT);

    struct promise *awaited = promise_keep(promise_new(&subject.promises));

    start_module(returns(promise_value(awaited)));
    return awaited;
}

static void fulfil(struct runtime *runtime, void *promise)
{
    (void)runtime;
    promise_resolve(promise, UNDEFINED);
}

STEP(exit_quietly)
{
    process_exit(runtime, 0);
}

static void only_a_natural_end_with_no_code_gives_13(void)
{
    start_waiting_module();
    CHECK_EQUAL(run_module(&subject, (struct handler){.run = ignore}), -EBUSY);
    CHECK_EQUAL(run_module(&subject, (struct handler){0}), -EINVAL);
    CHECK_END(NOTHING, 13, "1 2 3 4 5 6 exit13");

    struct promise *awaited = start_waiting_module();

    OK(set_timeout(&subject, (struct task){fulfil, awaited, NULL}, 5));
    CHECK_END(NOTHING, 0, "1 2 3 4 5 6 exit0");

    start_waiting_module();
    subject.process.exit_code = 4;
    CHECK_END(NOTHING, 4, "1 2 3 4 5 6 exit4");

    start_waiting_module();
    OK(set_immediate(&subject, TASK(exit_quietly)));
    CHECK_END(NOTHING, 0, "1 2 3 4 5 6 exit0");
}

CASES(CASE(a_handler_is_in_time_until_both_queues_are_empty),
      CASE(late_handlers_are_reported_once_and_first),
      CASE(only_the_end_of_a_chain_is_unhandled),
      CASE(all_are_judged_before_any_is_reported),
      CASE(with_no_listener_each_becomes_an_uncaught_error),
      CASE(a_listener_that_throws_never_hears_of_the_rest),
      CASE(a_reported_promise_is_freed_with_its_last_reference),
      CASE(a_failed_module_is_uncaught_some_rounds_later),
      CASE(only_a_natural_end_with_no_code_gives_13));
