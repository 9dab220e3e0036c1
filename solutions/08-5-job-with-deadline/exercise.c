#include "exercise.h"

#include <errno.h>
#include <stdlib.h>

/* Why: giving up and cleaning up are separate moments. The timer gives the
 * answer and tries to cancel, but a thread may be using the errand, so it frees
 * nothing. `done` comes exactly once whatever happens, so that is where we
 * free. A job that could not be cancelled reports 0, late, so the status does
 * not say who won. The timer does: it is active until it has fired. */

struct errand {
    struct job job;
    struct timer deadline;
    answer_function *answer;
};

static void on_deadline(struct loop *loop, struct timer *timer)
{
    // BEGIN deadline
    struct errand *errand = timer->context;

    (void)pool_cancel(&loop->pool, &errand->job);
    errand->answer(loop, -ETIMEDOUT);
    // END
}

static void on_done(struct loop *loop, struct job *job, int status)
{
    // BEGIN done
    struct errand *errand = job->context;

    if (errand->deadline.handle.active) {
        timer_stop(&loop->timers, &errand->deadline);
        errand->answer(loop, status);
    }
    free(errand);
    // END
}

int errand_start(struct loop *loop, void (*work)(struct job *job),
                 uint64_t limit, answer_function *answer)
{
    struct errand *errand = malloc(sizeof *errand);

    if (errand == NULL) {
        return -ENOMEM;
    }
    *errand = (struct errand){
        .job = {.work = work, .done = on_done, .context = errand},
        .deadline = {.callback = on_deadline, .context = errand},
        .answer = answer,
    };
    int error = timer_start(&loop->timers, &errand->deadline, limit);

    if (error < 0 || (error = pool_submit(&loop->pool, &errand->job)) < 0) {
        timer_stop(&loop->timers, &errand->deadline);
        free(errand);
    }
    return error;
}
