#include "combinators.h"
#include "promising.h"
#include "scarcity.h"

HANDLER(add_one)
{
    return returns(number_value(value.number + 1));
}

static void a_loan_ends_unless_it_is_kept(void)
{
    begin();
    struct promise *kept = promise_keep(fulfilled(1));

    fulfilled(2);
    CHECK_EQUAL(live_objects(), 2);
    drain();
    CHECK_EQUAL(live_objects(), 1);
    CHECK_SEEN(kept, "1@1");
    promise_release(kept);
    CHECK_EQUAL(live_objects(), 0);
    end();
}

static void a_pending_promise_keeps_its_waiters(void)
{
    begin();
    struct promise *source = promise_keep(promise_new(promises));

    CHECK_SEEN(promise_then(source, WITH(add_one)), "");
    CHECK_EQUAL(live_objects(), 3);
    promise_resolve(source, number_value(1));
    promise_release(source);
    end();
    CHECK_OUTPUT("2@2");
}

static void a_waiter_may_outlive_its_source(void)
{
    begin();
    struct promise *waiter =
        promise_keep(promise_finally(promise_new(promises), WITH(note_value)));

    drain();
    CHECK_SEEN(waiter, "");
    promise_release(waiter);
    end();
}

static int finalized;

static void count_finalizer(struct object *object)
{
    (void)object;
    finalized++;
}

static void destroying_frees_cycles_and_queued_jobs(void)
{
    long blocks = live_blocks;

    begin();
    struct promise *first = promise_new(promises);
    struct promise *second = promise_new(promises);
    struct object *held =
        object_new(&promises->objects, sizeof *held, count_finalizer);

    finalized = 0;
    promise_react(first, (struct reaction){.keeps = held}, NULL);
    promise_resolve(first, promise_value(second));
    promise_resolve(second, promise_value(first));
    drain();
    CHECK_EQUAL(live_objects(), 4);
    watch(fulfilled(1));
    runtime_destroy(&fixture);
    CHECK_OUTPUT("");
    CHECK_EQUAL(finalized, 1);
    CHECK_EQUAL(live_blocks, blocks);
}

HANDLER(return_fulfilled)
{
    return returns(promise_value(fulfilled(5)));
}

static struct promise *use_everything(void)
{
    struct promise *chain = promise_then(fulfilled(1), WITH(return_fulfilled));

    chain = promise_finally(chain, WITH(return_fulfilled));
    chain = promise_catch(chain, WITH(NULL));

    struct value inputs[] = {promise_value(chain), number_value(2),
                             seven_at_once()};

    return promise_all(promises, inputs, 3);
}

static void try_everything(long count)
{
    begin();
    fail_allocation(count);

    struct promise *result = promise_keep(use_everything());

    drain();
    if (!allocation_failed) {
        CHECK(result->settled && !result->outcome.rejected);
        CHECK_EQUAL(result->outcome.value.list->items[0].value.number, 5);
    } else if (result != NULL) {
        CHECK(result->settled && result->outcome.rejected);
        CHECK(strcmp(result->outcome.value.text, OUT_OF_MEMORY.text) == 0);
    }
    promise_release(result);
    end();
}

static void a_failed_allocation_gives_null_or_a_rejection(void)
{
    CHECK(fail_each_allocation(try_everything) >= 15);
}

static void a_failed_batch_gives_null_and_the_next_may_succeed(void)
{
    begin();
    while (promises->objects.batches == NULL ||
           promises->objects.spares != NULL) {
        CHECK(promise_new(promises) != NULL);
    }
    fail_allocation(0);
    CHECK(promise_new(promises) == NULL);
    fail_allocation(-1);
    CHECK(promise_new(promises) != NULL);
    end();
}

static void settling_needs_no_memory(void)
{
    begin();
    struct promise *source = promise_new(promises);
    struct promise *result = promise_keep(promise_then(source, WITH(add_one)));

    fail_allocation(0);
    promise_resolve(source, number_value(1));
    drain();
    CHECK(!allocation_failed);
    fail_allocation(-1);
    CHECK_SEEN(result, "2@1");
    promise_release(result);
    end();
}

CASES(CASE(a_loan_ends_unless_it_is_kept),
      CASE(a_pending_promise_keeps_its_waiters),
      CASE(a_waiter_may_outlive_its_source),
      CASE(destroying_frees_cycles_and_queued_jobs),
      CASE(a_failed_allocation_gives_null_or_a_rejection),
      CASE(a_failed_batch_gives_null_and_the_next_may_succeed),
      CASE(settling_needs_no_memory));
