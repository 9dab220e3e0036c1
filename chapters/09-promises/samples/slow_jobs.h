/** @file
 * Slow jobs that succeed or fail on cue, for trying out promises.
 */
#ifndef LOOPBOOK_SLOW_JOBS_H
#define LOOPBOOK_SLOW_JOBS_H

#include "promise_sample.h"

/** It ends by fulfilling or rejecting a promise with its name. */
struct slow_job {
    const char *name;        /**< Its result, or its reason. */
    int ms;                  /**< How long it takes. */
    bool fails;              /**< Whether it rejects. */
    struct promise *promise; /**< Set while it runs. */
};

/** The timeout of slow_job_start(). */
static inline void slow_job_finish(struct runtime *runtime, void *context)
{
    struct slow_job *job = context;
    struct outcome outcome = {job->fails, text_value(job->name)};

    (void)runtime;
    resolver_use((struct resolver){job->promise, 0}, outcome);
    promise_release(job->promise);
}

/** Starts a job, and returns its promise on loan. */
static inline struct promise *slow_job_start(struct runtime *runtime,
                                             struct slow_job *job)
{
    job->promise = promise_keep(must_have(promise_new(&runtime->promises)));
    MUST(set_timeout(runtime, (struct task){slow_job_finish, job, job->name},
                     job->ms));
    return job->promise;
}

/** Prints `verb`, a value and the time. */
static inline struct outcome print_at(struct runtime *runtime, const char *verb,
                                      struct value value)
{
    bool has_text = value.kind == VALUE_TEXT || value.kind == VALUE_ERROR;

    console_log(runtime, "%s%s%s at %d", verb, has_text ? " with " : "",
                has_text ? value.text : "", (int)runtime->loop.core.now);
    return returns(UNDEFINED);
}

/** One handler of print_outcome(). */
static inline struct outcome print_value(struct runtime *runtime,
                                         struct value value, void *context)
{
    (void)context;
    return print_at(runtime, "fulfilled", value);
}

/** The other. */
static inline struct outcome print_reason(struct runtime *runtime,
                                          struct value reason, void *context)
{
    (void)context;
    return print_at(runtime, "rejected", reason);
}

/** Prints how and when a promise settles, or that there is none. */
static inline void print_outcome(struct runtime *runtime,
                                 struct promise *promise)
{
    struct reaction reaction = {print_value, print_reason, NULL, NULL};

    if (promise_react(promise, reaction, NULL) == NULL) {
        console_log(runtime, "no promise");
    }
}

/** Runs a script on a new runtime. Returns how many objects it left kept. */
static inline int run_and_count_kept(struct options options, struct task task)
{
    static struct runtime runtime;
    const struct link *end = &runtime.promises.objects.kept.head;
    int count = 0;

    MUST(runtime_init(&runtime, options));
    MUST(runtime_run(&runtime, task));
    for (struct link *link = end->next; link != end; link = link->next) {
        count++;
    }
    runtime_destroy(&runtime);
    return count;
}

#endif
