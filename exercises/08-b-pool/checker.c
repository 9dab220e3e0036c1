#include "checker.h"
#include "loop.h"
#include "pool_parts.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    THREADS = 4,
    PATIENCE_MS = 3000
};

static struct loop loop;
static struct pool *const pool = &loop.pool;
static struct job a, b, c;

/* While one thread plays every part, each use of the lock is looked at. */
static bool alone, held;
static struct link lists_at_unlock[2];
static void (*instead_of_sleeping)(void);
static void (*before_lock)(void), (*after_unlock)(void);
static int sleeps;
static atomic_int sleepers, working, reported;
static atomic_bool may_end;

int __real_pthread_mutex_lock(pthread_mutex_t *lock);
int __real_pthread_mutex_unlock(pthread_mutex_t *lock);
int __real_pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *lock);

static void expect_unlocked(void)
{
    struct link lists[] = {pool->waiting.head, pool->finished.head};

    expect(!held, "the lock to be free", "it is still held");
    expect(memcmp(lists, lists_at_unlock, sizeof lists) == 0,
           "the lists to change only under the lock", "a change without it");
}

static void note_unlock(void)
{
    held = false;
    lists_at_unlock[0] = pool->waiting.head;
    lists_at_unlock[1] = pool->finished.head;
}

/** Plays another thread, at a moment when the lock is free. */
static void cut_in(void (*other_thread)(void))
{
    static bool cutting_in;

    if (other_thread != NULL && !cutting_in) {
        cutting_in = true;
        other_thread();
        cutting_in = false;
    }
}

int __wrap_pthread_mutex_lock(pthread_mutex_t *lock)
{
    if (alone && lock == &pool->lock) {
        expect_unlocked();
        cut_in(before_lock);
        held = true;
    }
    return __real_pthread_mutex_lock(lock);
}

int __wrap_pthread_mutex_unlock(pthread_mutex_t *lock)
{
    if (!alone || lock != &pool->lock) {
        return __real_pthread_mutex_unlock(lock);
    }
    expect(held, "an unlock only after a lock", "one without");
    note_unlock();
    int result = __real_pthread_mutex_unlock(lock);

    cut_in(after_unlock);
    return result;
}

int __wrap_pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *lock)
{
    if (alone) {
        expect(held, "the lock to be held for a wait", "it is not");
        expect(instead_of_sleeping != NULL, "no sleep here", "a sleep");
        __wrap_pthread_mutex_unlock(lock);
        instead_of_sleeping();
        return __wrap_pthread_mutex_lock(lock);
    }
    sleepers++;
    int result = __real_pthread_cond_wait(condition, lock);

    sleepers--;
    return result;
}

static void work(struct job *job)
{
    expect_unlocked();
    expect(!job->waiting, "a job at work not to be waiting", "it is");
    note("%s works", job->name);
}

static void done(struct loop *self, struct job *job, int status)
{
    (void)self;
    expect_unlocked();
    note("%s is %s", job->name,
         status == 0            ? "done"
         : status == -ECANCELED ? "cancelled"
                                : "given a strange status");
}

static void begin(void)
{
    a = b = c = (struct job){.work = work, .done = done};
    a.name = "a";
    b.name = "b";
    c.name = "c";
    OK(loop_init(&loop, simulated()));
    pool->staff = POOL_BY_HAND;
    instead_of_sleeping = before_lock = after_unlock = NULL;
    sleeps = 0;
    alone = true;
    note_unlock();
}

static void make_turn(void)
{
    OK(loop_run_mode(&loop, RUN_NOWAIT));
    expect_unlocked();
}

static void end(void)
{
    expect_unlocked();
    expect(list_is_empty(&pool->waiting), "no job left waiting", "one is");
    loop_destroy(&loop);
    alone = false;
}

static void one_job(void)
{
    begin();
    OK(pool_submit(pool, &a));
    expect(a.waiting && list_first(&pool->waiting) == &a.link,
           "a to be waiting, on the waiting list", "it is not");
    expect_number("what pool_finish() returns", pool_finish(pool, &a), 0);
    expect_output("a works");
    make_turn();
    expect_output("a is done");
    end();
}

static void example(void)
{
    begin();
    OK(pool_submit(pool, &a));
    OK(pool_submit(pool, &b));
    OK(pool_submit(pool, &c));
    OK(pool_finish(pool, &c));
    expect_number("what pool_cancel() returns", pool_cancel(pool, &b), 0);
    OK(pool_finish(pool, &a));
    make_turn();
    expect_example();
    end();
}

static void expect_busy(struct job *job)
{
    expect(pool_cancel(pool, job) == -EBUSY, "-EBUSY from pool_cancel()",
           "something else");
    expect(pool_finish(pool, job) == -EBUSY, "-EBUSY from pool_finish()",
           "something else");
}

static void only_while_waiting(void)
{
    begin();
    expect_busy(&a);
    OK(pool_submit(pool, &a));
    OK(pool_cancel(pool, &a));
    expect_busy(&a);
    make_turn();
    expect_output("a is cancelled");
    a.work = expect_busy;
    OK(pool_submit(pool, &a));
    OK(pool_finish(pool, &a));
    make_turn();
    expect_output("a is done");
    end();
}

static void free_and_start_b(struct loop *self, struct job *job, int status)
{
    done(self, job, status);
    free(job);
    OK(pool_submit(pool, &b));
}

static void reuse_in_done(void)
{
    struct job *job = malloc(sizeof *job);

    expect(job != NULL, "memory for the checker", "none");
    begin();
    *job = (struct job){.work = work, .done = free_and_start_b, .name = "a"};
    pool->staff = POOL_AT_ONCE;
    OK(pool_submit(pool, job));
    OK(pool_submit(pool, &c));
    make_turn();
    expect_output("a works | c works | a is done | b works | c is done");
    make_turn();
    expect_output("b is done");
    end();
}

static void quit(void)
{
    pool->quitting = true;
}

static void wake_idly_then_with_c_then_quit(void)
{
    note("sleep");
    if (++sleeps == 2) {
        OK(pool_submit(pool, &c));
    } else if (sleeps > 2) {
        expect(!pool->quitting, "a quitting worker to return", "it sleeps");
        quit();
    }
}

static void a_workers_life(void)
{
    begin();
    OK(pool_submit(pool, &a));
    OK(pool_submit(pool, &b));
    instead_of_sleeping = wake_idly_then_with_c_then_quit;
    pool_run_worker(pool);
    expect_output("a works | b works | sleep | sleep | c works | sleep");
    make_turn();
    expect_output("a is done | b is done | c is done");
    end();
}

static void work_and_quit(struct job *job)
{
    work(job);
    quit();
}

static void quitting_with_jobs_left(void)
{
    begin();
    a.work = work_and_quit;
    OK(pool_submit(pool, &a));
    OK(pool_submit(pool, &b));
    pool_run_worker(pool);
    expect_output("a works");
    OK(pool_cancel(pool, &b));
    end();
    expect_output("a is done | b is cancelled");
}

static void expect_flag_to_match_list(void)
{
    bool listed = list_first(&pool->waiting) == &a.link;

    expect(a.waiting == listed, "a's flag to be up to date at each unlock",
           listed ? "a is on the list, and `waiting` is false"
                  : "a is off the list, and `waiting` is still true");
}

static void looked_at_after_each_unlock(void)
{
    begin();
    after_unlock = expect_flag_to_match_list;
    OK(pool_submit(pool, &a));
    OK(pool_cancel(pool, &a));
    make_turn();
    OK(pool_submit(pool, &a));
    OK(pool_finish(pool, &a));
    make_turn();
    OK(pool_submit(pool, &a));
    instead_of_sleeping = quit;
    pool_run_worker(pool);
    end();
}

static void turn_before_each_lock(void)
{
    begin();
    OK(pool_submit(pool, &a));
    before_lock = make_turn;
    instead_of_sleeping = quit;
    pool_run_worker(pool);
    before_lock = NULL;
    make_turn();
    expect_output("a works | a is done");
    end();
}

static void let_a_worker_run(void)
{
    before_lock = NULL;
    instead_of_sleeping = quit;
    pool_run_worker(pool);
    pool->quitting = false;
}

static void beaten_to_the_lock(void)
{
    begin();
    OK(pool_submit(pool, &a));
    before_lock = let_a_worker_run;
    expect(pool_cancel(pool, &a) == -EBUSY, "-EBUSY from pool_cancel()",
           "it took a job that the worker had already done");
    OK(pool_submit(pool, &b));
    before_lock = let_a_worker_run;
    expect(pool_finish(pool, &b) == -EBUSY, "-EBUSY from pool_finish()",
           "it took a job that the worker had already done");
    make_turn();
    expect_output("a works | b works | a is done | b is done");
    end();
}

static void pause_a_moment(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

static void wait_for_all(const char *what, atomic_int *count)
{
    for (int ms = 0; ms < PATIENCE_MS && *count < THREADS; ms++) {
        pause_a_moment();
    }
    expect_number(what, *count, THREADS);
}

static void work_until_told(struct job *job)
{
    (void)job;
    working++;
    while (!may_end) {
        pause_a_moment();
    }
}

static void count_report(struct loop *self, struct job *job, int status)
{
    (void)self;
    (void)job;
    reported += status == 0;
}

static void real_threads(void)
{
    struct job jobs[THREADS];

    OK(loop_init(&loop, simulated()));
    pool->staff = POOL_THREADS;
    OK(pool_ensure_started(pool));
    wait_for_all("threads asleep", &sleepers);
    for (int i = 0; i < THREADS; i++) {
        jobs[i] = (struct job){.work = work_until_told, .done = count_report};
        OK(pool_submit(pool, &jobs[i]));
    }
    wait_for_all("jobs at work at once", &working);
    may_end = true;
    OK(loop_run(&loop));
    loop_destroy(&loop);
    expect_number("jobs reported", reported, THREADS);
}

const struct scenario scenarios[] = {
    {one_job, "a job waits, is worked on, and is reported in poll",
     "submit a, finish it, and make a turn"},
    {example, "jobs are reported in the order they finished or were cancelled",
     "submit a, b and c; finish c, cancel b and finish a"},
    {only_while_waiting, "only a waiting job can be finished or cancelled",
     "try before a is submitted, after it is cancelled, and as it works"},
    {reuse_in_done,
     "a report may free its job; one that finishes meanwhile waits a turn",
     "a's report frees a, and submits b, which finishes at once"},
    {a_workers_life,
     "a worker takes the oldest job, and sleeps if there is none",
     "a and b wait; the worker is woken for nothing, for c, and to quit"},
    {quitting_with_jobs_left, "a quitting worker begins no more jobs",
     "the pool begins to quit while a works and b waits"},
    {looked_at_after_each_unlock,
     "`job->waiting` changes along with the list, under the lock",
     "a is cancelled, finished, and taken by a worker; another thread looks"},
    {turn_before_each_lock,
     "the loop that a worker wakes must find the job on `finished`",
     "a worker does a; each time it asks for the lock, the loop turns first"},
    {beaten_to_the_lock, "`job->waiting` can be trusted only under the lock",
     "cancel a and finish b; each time, a worker gets the lock first"},
    {real_threads, "no thread goes on sleeping while a job waits",
     "four real threads are asleep, and four slow jobs arrive"},
    {0}};
