#include "exercise.h"

/** The job that a link belongs to. */
#define JOB_OF(pointer) CONTAINER_OF(pointer, struct mini_job, link)

void mini_call(struct mini *mini, struct mini_job *job)
{
    /* TODO: run the ticks as well. */
    job->run(mini, job);
}

void mini_set_immediate(struct mini *mini, struct mini_job *job)
{
    /* TODO: queue the job, and see to it that the loop gets to check. */
    (void)mini;
    (void)job;
}

static void on_check(struct loop *loop, struct hook *hook)
{
    struct mini *mini = hook->context;

    /* TODO: run this turn's immediates. */
    (void)loop;
    (void)mini;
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
