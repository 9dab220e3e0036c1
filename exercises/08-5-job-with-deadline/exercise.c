#include "exercise.h"

#include <errno.h>
#include <stdlib.h>

struct errand {
    struct job job;
    struct timer deadline;
    answer_function *answer;
};

static void on_deadline(struct loop *loop, struct timer *timer)
{
    /* TODO: the time is up. timer->context is the errand. */
}

static void on_done(struct loop *loop, struct job *job, int status)
{
    /* TODO: the job is finished or cancelled. job->context is the errand. */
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
