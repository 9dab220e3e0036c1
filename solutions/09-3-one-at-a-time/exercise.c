#include "exercise.h"

/* Why: the line is a chain of promises, of which we remember only the end.
 * A job's `then` adopts the promise that the job returns, so the next link
 * waits for the whole job.
 *
 * The chain forks at each job. The caller gets the true outcome. The line gets
 * a branch that swallows a failure, which would otherwise pass down the chain
 * and reject every later job without running it. */

// BEGIN ignore
static struct outcome ignore(struct runtime *runtime, struct value reason,
                             void *context)
{
    (void)runtime;
    (void)reason;
    (void)context;
    return returns(UNDEFINED);
}
// END

struct promise *line_join(struct promises *promises, struct line *line,
                          struct handler job)
{
    // BEGIN join
    struct promise *before =
        line->last != NULL ? line->last : promise_resolved(promises, UNDEFINED);
    struct promise *result = promise_then(before, job);
    struct promise *over =
        promise_catch(result, (struct handler){.run = ignore});

    if (over == NULL) {
        return NULL;
    }
    promise_release(line->last);
    line->last = promise_keep(over);
    return result;
    // END
}

void line_leave(struct line *line)
{
    // BEGIN leave
    promise_release(line->last);
    line->last = NULL;
    // END
}
