#include "exercise.h"

/* Why: two things can end the wait, and either may come first or never come.
 * So each holds a reference to the deadline. The reaction's is given up by the
 * library, even if the promise is freed without settling. The timeout's is
 * ours to give up, once, in decide().
 *
 * The reaction takes rejections too. That passes on an early failure, and
 * stops a late one from counting as unhandled. */

// BEGIN helpers
struct deadline {
    struct object object;
    struct timeout timeout;
    struct promise *result;
    bool decided;
};

static void finalize(struct object *object)
{
    promise_release(((struct deadline *)object)->result);
}

static struct outcome decide(struct runtime *runtime, struct deadline *deadline,
                             struct outcome outcome)
{
    if (!deadline->decided) {
        deadline->decided = true;
        timeout_clear(&runtime->timeouts, &deadline->timeout);
        resolver_use((struct resolver){deadline->result, 0}, outcome);
        object_release(&deadline->object);
    }
    return returns(UNDEFINED);
}

static struct outcome on_value(struct runtime *runtime, struct value value,
                               void *deadline)
{
    return decide(runtime, deadline, returns(value));
}

static struct outcome on_reason(struct runtime *runtime, struct value reason,
                                void *deadline)
{
    return decide(runtime, deadline, throws(reason));
}

static void expire(struct runtime *runtime, void *deadline)
{
    decide(runtime, deadline, throws(TOO_LATE));
}
// END

struct promise *with_deadline(struct runtime *runtime, struct promise *promise,
                              double ms)
{
    // BEGIN start
    struct promise *result = promise_new(&runtime->promises);
    struct deadline *deadline =
        object_new(&runtime->promises.objects, sizeof *deadline, finalize);

    if (result == NULL || deadline == NULL) {
        return NULL;
    }
    struct reaction reaction = {on_value, on_reason, deadline,
                                &deadline->object};

    if (promise_react(promise, reaction, NULL) == NULL ||
        timeout_start(&runtime->timeouts, &deadline->timeout,
                      (struct task){expire, deadline, NULL}, ms) < 0) {
        deadline->decided = true;
        return NULL;
    }
    deadline->result = promise_keep(result);
    object_keep(&deadline->object); /* For the timeout. */
    return result;
    // END
}
