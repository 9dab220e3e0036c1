/*
 * The pool's four threads, in simulated time, and `crypto`, whose jobs are long
 * enough to fill them. A job's work is really done at the poll that it ends in.
 */
#include "node/node.h"

#include <errno.h>
#include <math.h>

#define FILE_JOB_MS 0.04

static double exact_time(const struct run *run)
{
    return (double)run->simulation.now + run->vm.costs.fraction;
}

/** Gives a job to the thread that will be free first. */
static void start_job(struct run *run, struct job *job)
{
    struct threads *threads = &run->threads;
    double *thread = threads->free_at;

    for (size_t i = 1; i < COUNT_OF(threads->free_at); i++) {
        thread = threads->free_at[i] < *thread ? &threads->free_at[i] : thread;
    }
    *thread =
        fmax(*thread, exact_time(run)) +
        (threads->next_ms > 0 ? threads->next_ms
                              : estimate(&run->vm, FILE_JOBS, FILE_JOB_MS));
    threads->next_ms = 0;

    struct busy_job busy = {job, *thread};
    size_t place = threads->jobs.count;

    APPEND(&run->vm.recording.arena, &threads->jobs, busy);
    for (struct busy_job *jobs = threads->jobs.items;
         place > threads->finished && jobs[place - 1].ends > busy.ends;
         place--) {
        jobs[place] = jobs[place - 1];
        jobs[place - 1] = busy;
    }
}

static double next_end(const struct threads *threads)
{
    return threads->finished < threads->jobs.count
               ? threads->jobs.items[threads->finished].ends
               : INFINITY;
}

/** A job that ends during a wait cuts it short. */
static void finish_jobs(struct run *run, int timeout)
{
    struct threads *threads = &run->threads;
    struct loop *loop = &run->vm.runtime->loop;
    double now = exact_time(run);
    double first = next_end(threads);
    double limit = (double)loop->core.now + timeout + run->vm.costs.fraction;

    threads->slept = first > now && timeout != 0
                         ? fmax(fmin(timeout, first - now), 0.01)
                         : 0;
    if (isfinite(first) && first > now && (timeout < 0 || first <= limit)) {
        now = first;
        run->simulation.now = (uint64_t)now;
        run->vm.costs.fraction = now - floor(now);
    }
    while (next_end(threads) <= now) {
        pool_finish(&loop->pool, threads->jobs.items[threads->finished++].job);
    }
}

void time_threads(struct run *run, const struct trace_event *event)
{
    bool is_job = event->queue != NULL && same_text(event->queue, QUEUE_POOL);

    if (event->kind == TRACE_WAIT) {
        finish_jobs(run, event->timeout);
    } else if (is_job && event->kind == TRACE_ADD) {
        start_job(run, (struct job *)event->subject);
    } else if (is_job) {
        do_chore(&run->vm, REPORT_JOB, 1);
    } else if (event->kind == TRACE_PHASE && run->threads.slept > 0) {
        /* Linux lets a wait run over by a thousandth, up to 100 ms. */
        take_time(&run->vm, OVERHEAD, fmin(run->threads.slept / 1000, 100));
        do_chore(&run->vm, WAKE_UP, 1);
        run->threads.slept = 0;
    }
}

void plan_long_job(struct vm *vm, enum expense expense, double ms)
{
    run_of(vm)->threads.next_ms = estimate(vm, expense, ms);
    run_of(vm)->threads.has_long_job = true;
    add_bill(vm, expense, ms);
}

/* One call of pbkdf2. */
struct hash {
    struct callback callback;
    struct task report; /* Runs that callback. */
    struct job job;
};

static void do_no_work(struct job *job)
{
    (void)job;
}

static void report_hash(struct loop *loop, struct job *job, int status)
{
    const struct hash *hash = job->context;

    (void)loop;
    (void)status;
    scope_call(hash->callback.vm->scope, QUEUE_POOL, hash->report);
}

static js_value refuse_key(const struct call *call)
{
    refuse(call->vm, "reading the key, which pbkdf2 only pretends to make,");
}

/** Returns Node's time for `pbkdf2(_, _, iterations, size, digest)`. */
static double hash_time(const struct call *call)
{
    static const struct {
        const char *names;
        double bytes, ms; /* What one iteration makes, and takes. */
    } digests[] = {{"sha1 SHA1", 20, 0.00018},
                   {"sha256 SHA256", 32, 0.00019},
                   {"sha384 SHA384", 48, 0.00049},
                   {"sha512 SHA512", 64, 0.00049}};
    js_value iterations = argument(call, 2);
    js_value size = argument(call, 3);

    for (size_t i = 0; i < COUNT_OF(digests); i++) {
        if (iterations.type == JS_NUMBER && size.type == JS_NUMBER &&
            fmin(iterations.number, size.number) >= 1 &&
            iterations.number * size.number < 1e15 &&
            is_among(to_text(call->vm, argument(call, 4)), digests[i].names)) {
            return iterations.number * digests[i].ms *
                   ceil(size.number / digests[i].bytes);
        }
    }
    refuse(call->vm, "pbkdf2 without a count, a size and a SHA digest");
}

/** `pbkdf2`, and `pbkdf2Sync` if the variant is set. */
static js_value pbkdf2(const struct call *call)
{
    static const struct method methods[] = {
        {"toString", refuse_key, 0}, {ITERATOR_KEY, refuse_key, 0}, {0}};
    struct vm *vm = call->vm;
    double ms = hash_time(call);
    js_value results[] = {js_object(NULL),
                          equip(vm, new_plain(vm), "Buffer", methods)};

    define(vm, results[1].object, "length", argument(call, 3), READ_ONLY);
    if (call->callee->variant) {
        take_time(vm, HASHING, ms);
        return results[1];
    }
    js_value function = function_argument(call, 5, "callback");
    struct hash *hash = arena_new(&vm->arena, sizeof *hash);

    hash->callback = (struct callback){
        vm, new_cause(vm, FROM_HASH, "crypto.pbkdf2"), function, js_undefined(),
        new_array(vm, results, 2).object->elements};
    hash->job = (struct job){.work = do_no_work,
                             .done = report_hash,
                             .context = hash,
                             .name = "pbkdf2"};
    hash->report = (struct task){run_callback, &hash->callback,
                                 hash->callback.cause->name};
    heed_library(vm, scope_bind(vm->scope, &hash->report) ? 0 : -ENOMEM);
    plan_long_job(vm, HASHING, ms);
    heed_library(vm, pool_submit(&vm->runtime->loop.pool, &hash->job));
    return js_undefined();
}

js_value make_crypto(struct vm *vm)
{
    static const struct method functions[] = {
        {"pbkdf2", pbkdf2, false}, {"pbkdf2Sync", pbkdf2, true}, {0}};

    do_chore(vm, LOAD_CRYPTO, 1);
    return equip(vm, new_plain(vm), "crypto", functions);
}
