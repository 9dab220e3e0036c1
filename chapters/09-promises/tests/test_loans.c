/* A loan ends when its own callback returns: no sooner, and no later. */
#include "plumbing.h"
#include "promising.h"

static void note_end(struct object *object)
{
    OK(console_log(&fixture, "~%s", *(const char **)(object + 1)));
}

/** Makes an object that prints "~" and its name when it is freed. */
static void borrow(const char *name)
{
    struct object *object =
        object_new(&promises->objects, sizeof *object + sizeof name, note_end);

    CHECK(object != NULL);
    *(const char **)(object + 1) = name;
}

HANDLER(borrow_in_handler)
{
    borrow("handler");
    return returns(UNDEFINED);
}

static void borrow_in_task(struct runtime *runtime, void *context)
{
    (void)runtime;
    (void)context;
    borrow("task");
    CHECK(promise_then(fulfilled(1), WITH(borrow_in_handler)) != NULL);
}

static void call_two_tasks(struct loop *loop, struct timer *timer)
{
    (void)timer;
    borrow("timer");
    for (int i = 0; i < 2; i++) {
        scope_call(&fixture.scope, NULL, (struct task){.run = borrow_in_task});
        OK(print_line(&loop->core, "back"));
    }
}

static void a_loop_callbacks_loan_outlasts_the_tasks_that_it_calls(void)
{
    struct timer timer = {.callback = call_two_tasks};

    begin();
    OK(timer_start(&fixture.loop.timers, &timer, 1));
    OK(loop_run(&fixture.loop));
    end();
    CHECK_OUTPUT("~task ~handler back ~task ~handler back ~timer");
}

static void run_microtasks_by_hand(struct runtime *runtime, void *context)
{
    borrow_in_task(runtime, context);
    microtasks_run(&runtime->microtasks);
    OK(console_log(runtime, "back"));
}

static void a_tasks_loan_outlasts_the_microtasks_that_it_runs(void)
{
    begin();
    scope_call(&fixture.scope, NULL,
               (struct task){.run = run_microtasks_by_hand});
    CHECK_OUTPUT("back ~task ~handler");
    end();
}

static void spare_promises_come_back_as_new(void)
{
    const struct objects *objects = &promises->objects;
    const struct link *newest_batch = NULL;

    begin();
    for (int round = 0; round < 4; round++) {
        for (int i = 0; i < 1000; i++) {
            struct promise *promise = promise_new(promises);

            CHECK(!promise->settled && !promise->handled);
            CHECK(promise_then(promise, WITH(NULL)) != NULL);
            promise_resolve(promise, number_value(i));
            CHECK_EQUAL(promise->outcome.value.number, i);
        }
        drain();
        CHECK(objects->spares != NULL);
        /* From the second round on, there are enough for all. */
        CHECK(round < 2 || objects->batches == newest_batch);
        newest_batch = objects->batches;
#ifdef PLUMBING_SANITIZED
        CHECK(__asan_address_is_poisoned(objects->spares));
#endif
    }
    end();
}

CASES(CASE(spare_promises_come_back_as_new),
      CASE(a_loop_callbacks_loan_outlasts_the_tasks_that_it_calls),
      CASE(a_tasks_loan_outlasts_the_microtasks_that_it_runs));
