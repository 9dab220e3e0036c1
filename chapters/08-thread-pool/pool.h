/** @file
 * The thread pool: blocking work is done elsewhere, and reported in poll.
 */
#ifndef LOOPBOOK_POOL_H
#define LOOPBOOK_POOL_H

#include "wakeups.h"

#include <pthread.h>

/**
 * One piece of blocking work. Set the first four members; leave the rest zero.
 *
 * The caller lends it from pool_submit() until `done` begins.
 */
struct job {
    /** Runs on a pool thread, so it must not touch the loop. */
    void (*work)(struct job *job);
    /** Runs afterwards, exactly once. `status` is 0 or -ECANCELED. */
    void (*done)(struct loop *loop, struct job *job, int status);
    void *context;    /**< For the two callbacks. */
    const char *name; /**< For the trace. May be NULL. */
    struct link link; /**< Its place among the waiting or the finished. */
    bool lent;        /**< Submitted, and not yet reported. */
    bool waiting;     /**< No thread has taken it yet. */
    int status;       /**< What `done` will be told. */
};

/** Who does the work. */
enum pool_staff {
    POOL_THREADS, /**< Threads do; the default on the real clock. */
    POOL_AT_ONCE, /**< pool_submit() does; the default on a simulated one. */
    POOL_BY_HAND  /**< Nobody does, until pool_finish() is called. */
};

/**
 * The threads of one loop. They start when the first job arrives, and block
 * every signal but those of their own faults, such as SIGSEGV.
 */
struct pool {
    struct core *core;        /**< The loop's shared state. */
    struct wakeups *wakeups;  /**< Carries news of finished jobs. */
    struct wakeup wakeup;     /**< The pool's own wake-up. */
    struct watcher simulated; /**< Stands in for that in a simulation. */
    enum pool_staff staff;    /**< May be changed before the first job. */
    size_t size;              /**< How many threads there are to be. */
    size_t started;           /**< How many there are. */
    pthread_t *threads;       /**< Those threads. */
    pthread_mutex_t lock;     /**< Guards all that follows, and listed jobs. */
    pthread_cond_t has_work;  /**< Signalled for a new job, and for quitting. */
    struct list waiting;      /**< Jobs not yet begun, oldest first. */
    struct list finished;     /**< Jobs not yet reported, as they finished. */
    bool quitting;            /**< The pool is being destroyed. */
};

/** Sets up a pool of four threads, none of them started. */
void pool_init(struct pool *pool, struct core *core, struct wakeups *wakeups);

/**
 * Cancels the waiting jobs, waits for the running ones, calls every `done`
 * that is owed, and ends the threads.
 */
void pool_destroy(struct pool *pool);

/** Sets the number of threads, kept within 1 to 1024. -EBUSY once started. */
int pool_set_size(struct pool *pool, size_t size);

/**
 * Queues a job, which keeps the loop alive. Returns 0, or an error and then
 * never calls back: -EINVAL means a missing callback, or a job already in use.
 */
int pool_submit(struct pool *pool, struct job *job);

/** Cancels a job, or returns -EBUSY if it has begun. `done` still follows. */
int pool_cancel(struct pool *pool, struct job *job);

/** Does a waiting job's work on the loop's own thread, or returns -EBUSY. */
int pool_finish(struct pool *pool, struct job *job);

#endif
