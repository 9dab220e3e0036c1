#include "exercise.h"

/* Why: every job goes through mini_call(), so ticks follow each one, and its
 * loop takes newcomers. on_check() does the opposite: it moves the waiting
 * immediates aside first, as Node does, so that newcomers land in the emptied
 * queue and wait a turn. The idle hook is on exactly while that queue has
 * something in it, which keeps the loop alive and poll awake. */

/** The job that a link belongs to. */
#define JOB_OF(pointer) CONTAINER_OF(pointer, struct mini_job, link)

void mini_call(struct mini *mini, struct mini_job *job)
{
    // BEGIN call
    struct link *link;

    job->run(mini, job);
    while ((link = list_shift(&mini->ticks)) != NULL) {
        struct mini_job *tick = JOB_OF(link);

        tick->run(mini, tick);
    }
    // END
}

void mini_set_immediate(struct mini *mini, struct mini_job *job)
{
    // BEGIN set
    list_append(&mini->immediates, &job->link);
    (void)hook_start(&mini->loop->idle, &mini->idle);
    // END
}

static void on_check(struct loop *loop, struct hook *hook)
{
    struct mini *mini = hook->context;

    // BEGIN check
    struct list batch;
    struct link *link;

    list_move(&mini->immediates, &batch);
    while ((link = list_shift(&batch)) != NULL) {
        mini_call(mini, JOB_OF(link));
    }
    if (list_is_empty(&mini->immediates)) {
        hook_stop(&loop->idle, &mini->idle);
    }
    // END
}

/* The rest is finished. */

void mini_next_tick(struct mini *mini, struct mini_job *job)
{
    list_append(&mini->ticks, &job->link);
}

static void on_timer(struct loop *loop, struct timer *timer)
{
    (void)loop;
    mini_call(timer->context, CONTAINER_OF(timer, struct mini_job, timer));
}

int mini_set_timeout(struct mini *mini, struct mini_job *job, uint64_t delay)
{
    job->timer = (struct timer){.callback = on_timer, .context = mini};
    core_update_time(&mini->loop->core, READ_FOR_TIMEOUT);
    return timer_start(&mini->loop->timers, &job->timer, delay);
}

static void do_nothing(struct loop *loop, struct hook *hook)
{
    (void)loop;
    (void)hook;
}

void mini_init(struct mini *mini, struct loop *loop)
{
    *mini = (struct mini){
        .loop = loop,
        .check = {.callback = on_check, .context = mini},
        .idle = {.callback = do_nothing},
    };
    list_init(&mini->ticks);
    list_init(&mini->immediates);
    (void)hook_start(&loop->check, &mini->check);
    handle_unref(&loop->core, &mini->check.handle);
}
