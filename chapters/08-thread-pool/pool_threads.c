/*
 * The life of the pool's threads. They start with the first job, so a program
 * that submits none never has a second thread, and they end with the loop.
 */
#define _GNU_SOURCE /* Or glibc hides the lock below. */
#include "pool_parts.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>

/* It is held only for moments, so a short spin is cheaper than a sleep. */
#ifdef PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP
#define BRIEF_LOCK PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP
#else
#define BRIEF_LOCK PTHREAD_MUTEX_INITIALIZER
#endif

enum {
    DEFAULT_THREADS = 4,
    MOST_THREADS = 1024
};

static void on_simulated(struct loop *loop, struct watcher *watcher, int ready)
{
    (void)ready;
    pool_report_finished(loop, watcher->context);
}

void pool_init(struct pool *pool, struct core *core, struct wakeups *wakeups)
{
    *pool = (struct pool){
        .core = core,
        .wakeups = wakeups,
        .wakeup = {.callback = pool_report_finished, .context = pool},
        .simulated = {.callback = on_simulated, .context = &pool->wakeup},
        .staff = core->clock.simulated ? POOL_AT_ONCE : POOL_THREADS,
        .size = DEFAULT_THREADS,
        .lock = BRIEF_LOCK,
        .has_work = PTHREAD_COND_INITIALIZER,
    };
    handle_unref(core, &pool->wakeup.handle); /* Only jobs keep it alive. */
    list_init(&pool->waiting);
    list_init(&pool->finished);
}

int pool_set_size(struct pool *pool, size_t size)
{
    if (pool->started > 0) {
        return -EBUSY;
    }
    pool->size = size < 1 ? 1 : size > MOST_THREADS ? MOST_THREADS : size;
    return 0;
}

/**
 * A new thread inherits its maker's signal mask. Blocking signals meanwhile
 * leaves them all to the loop's thread, where they interrupt no job.
 */
static int start_thread(struct pool *pool, pthread_t *thread)
{
    sigset_t blocked, before;

    sigfillset(&blocked);
    /* A thread's own faults must get through, or a crash is not reported. */
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGFPE);
    sigdelset(&blocked, SIGILL);
    sigdelset(&blocked, SIGSEGV);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);

    int error = pthread_create(thread, NULL, pool_run_worker, pool);

    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return -error;
}

/** Makes do with fewer threads if it must, but fails if it gets none. */
static int start_threads(struct pool *pool)
{
    int error = 0;

    pool->threads = calloc(pool->size, sizeof *pool->threads);
    if (pool->threads == NULL) {
        return -ENOMEM;
    }
    while (pool->started < pool->size && error == 0) {
        error = start_thread(pool, &pool->threads[pool->started]);
        pool->started += error == 0;
    }
    if (pool->started == 0) {
        free(pool->threads);
        pool->threads = NULL;
        return error;
    }
    return 0;
}

/** With no threads and no real time, the pool has no need of the kernel. */
static bool is_simulated(const struct pool *pool)
{
    return pool->staff != POOL_THREADS && pool->core->clock.simulated;
}

int pool_ensure_started(struct pool *pool)
{
    if (is_simulated(pool)) {
        return 0;
    }
    int error = wakeup_start(pool->wakeups, &pool->wakeup);

    if (error == 0 && pool->staff == POOL_THREADS && pool->started == 0) {
        error = start_threads(pool);
    }
    return error;
}

void pool_wake_loop(struct pool *pool)
{
    if (is_simulated(pool)) {
        poller_simulate(pool->wakeups->poller, &pool->simulated);
    } else {
        wakeup_send(pool->wakeups, &pool->wakeup);
    }
}

void pool_destroy(struct pool *pool)
{
    struct link *link;

    pthread_mutex_lock(&pool->lock);
    pool->quitting = true;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->has_work);
    for (size_t i = 0; i < pool->started; i++) {
        pthread_join(pool->threads[i], NULL);
    }
    while ((link = list_first(&pool->waiting)) != NULL) {
        pool_cancel(pool, CONTAINER_OF(link, struct job, link));
    }
    pool_report_finished(pool->core->loop, &pool->wakeup);

    wakeup_stop(pool->wakeups, &pool->wakeup);
    free(pool->threads);
    pthread_cond_destroy(&pool->has_work);
    pthread_mutex_destroy(&pool->lock);
}
