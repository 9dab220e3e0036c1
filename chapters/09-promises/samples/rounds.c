#include "combinators.h"
#include "metronome.h"

static struct outcome give(struct runtime *runtime, struct value value,
                           void *outcome)
{
    (void)runtime;
    (void)value;
    return *(struct outcome *)outcome;
}

static struct promise *resolved_with(struct promises *promises,
                                     struct value value)
{
    struct promise *promise = promise_new(promises);

    promise_resolve(promise, value);
    return promise;
}

static void watch_combinators(struct promises *promises, struct value done)
{
    struct value both[] = {done, done};

    watch("all", promise_all(promises, both, 2));
    watch("all of nothing", promise_all(promises, NULL, 0));
    watch("allSettled", promise_all_settled(promises, both, 2));
    watch("allSettled of nothing", promise_all_settled(promises, NULL, 0));
    watch("race", promise_race(promises, both, 2));
    watch("race of nothing", promise_race(promises, NULL, 0));
    watch("any", promise_any(promises, both, 2));
    watch("any of nothing", promise_any(promises, NULL, 0));
}

static struct handler giving(struct outcome *outcome)
{
    return (struct handler){.run = give, .context = outcome};
}

void script(struct runtime *runtime, void *context)
{
    static struct thenable at_once = {.then = answer_at_once};
    static struct outcome value, thenable, promise, error;
    struct promises *promises = &runtime->promises;
    /* Never released: it is wanted until the runtime is destroyed. */
    struct promise *done = promise_keep(promise_resolved(promises, UNDEFINED));

    (void)context;
    value = returns(number_value(1));
    thenable = returns(thenable_value(&at_once));
    promise = returns(promise_value(done));
    error = throws(error_value("Error: no"));
    start_metronome(runtime);

    watch("a settled promise", done);
    watch("resolve(thenable)", resolved_with(promises, thenable.value));
    watch("resolve(promise)", resolved_with(promises, promise.value));
    watch("then, with no handler", promise_then(done, (struct handler){0}));
    watch("then, returning a value", promise_then(done, giving(&value)));
    watch("then, returning a thenable", promise_then(done, giving(&thenable)));
    watch("then, returning a promise", promise_then(done, giving(&promise)));
    watch("finally, returning a value", promise_finally(done, giving(&value)));
    watch("finally, returning a promise",
          promise_finally(done, giving(&promise)));
    watch("finally, throwing", promise_finally(done, giving(&error)));
    watch_combinators(promises, promise.value);
}
