#include "promising.h"

enum {
    MILLION = 1000000
};

/* These cases are slow and never poll, so one backend is enough. */
#define ONLY_ONCE()                                                            \
    if (observed.use_poll) {                                                   \
        return;                                                                \
    }

HANDLER(add_one)
{
    return returns(number_value(value.number + 1));
}

static struct promise *long_chain(struct promise *promise)
{
    for (int i = 0; i < MILLION; i++) {
        promise = promise_then(promise, WITH(add_one));
    }
    return promise;
}

static void a_million_thens_settle(void)
{
    ONLY_ONCE();
    begin();
    CHECK_SEEN(long_chain(fulfilled(0)), "1000000@1000001");
    end();
}

static void a_million_thens_are_freed_unsettled(void)
{
    ONLY_ONCE();
    begin();
    struct promise *source = promise_keep(promise_new(promises));

    CHECK(long_chain(source) != NULL);
    drain();
    CHECK_EQUAL(live_objects(), MILLION + 1);
    promise_release(source);
    CHECK_EQUAL(live_objects(), 0);
    end();
}

HANDLER(recurse)
{
    if (value.number == MILLION / 10) {
        return returns(value);
    }
    struct promise *next = fulfilled((int)value.number + 1);

    return returns(promise_value(promise_then(next, WITH(recurse))));
}

/* A round for each step down, and another for each step back up. */
static void a_long_chain_of_adoptions_settles(void)
{
    ONLY_ONCE();
    begin();
    CHECK_SEEN(promise_then(fulfilled(0), WITH(recurse)), "100000@200002");
    end();
}

CASES(CASE(a_million_thens_settle), CASE(a_million_thens_are_freed_unsettled),
      CASE(a_long_chain_of_adoptions_settles));
