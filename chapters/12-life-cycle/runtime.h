/** @file
 * The runtime: what Node builds on top of the loop, and what scripts call.
 */
#ifndef LOOPBOOK_RUNTIME_H
#define LOOPBOOK_RUNTIME_H

#include "files.h"
#include "immediates.h"
#include "loop.h"
#include "microtasks.h"
#include "process.h"
#include "promise.h"
#include "ticks.h"
#include "timeouts.h"

/** It must not move between runtime_init() and runtime_destroy(). */
struct runtime {
    struct loop loop;             /**< The layer below. */
    struct scope scope;           /**< Calls every task. */
    struct timeouts timeouts;     /**< Run in the timers pass. */
    struct immediates immediates; /**< Run in the check phase. */
    struct ticks ticks;           /**< Run after every callback. */
    struct microtasks microtasks; /**< Run after the ticks. */
    struct files files;           /**< Calls back in poll. */
    struct promises promises;     /**< Their reactions are microtasks. */
    struct process process;       /**< Decides how it all ends. */
    struct rejections rejections; /**< Reported at the end of a drain. */
    struct module module;         /**< Used if the script is an ES module. */
    struct hook after_immediates; /**< Sees to a batch that ended in a throw. */
};

/** Sets up a runtime. Returns 0, or an error with nothing left to free. */
int runtime_init(struct runtime *runtime, struct options options);

/** Frees what the runtime owns. Tasks that are still queued never run. */
void runtime_destroy(struct runtime *runtime);

/**
 * Runs the script, then the loop, to the end of the process's life; so call it
 * only once. Returns the exit code, from 0 to 255, or an error.
 */
int runtime_run(struct runtime *runtime, struct task script);

/** `console.log`, formatted as by printf(). */
#define console_log(runtime, ...) print_line(&(runtime)->loop.core, __VA_ARGS__)

/** `setTimeout`. Returns 0 or an error. To clear one, see timeout_start(). */
static inline int set_timeout(struct runtime *runtime, struct task task,
                              double delay)
{
    return timeouts_add(&runtime->timeouts, task, delay);
}

/** The queues that have room for a task, and for nothing beside it. */
enum plain_queue {
    TO_IMMEDIATES, /**< set_immediate()'s. */
    TO_TICKS,      /**< next_tick()'s. */
    TO_MICROTASKS  /**< queue_microtask()'s. */
};

/** Binds and queues a task (chapter 19). Returns what the queue does. */
int64_t add_bound(struct runtime *runtime, enum plain_queue queue,
                  struct task task);

/** `setImmediate`. Returns an id for immediate_clear(), or an error. */
static inline int64_t set_immediate(struct runtime *runtime, struct task task)
{
    if (runtime->scope.snapshot != NULL) {
        return add_bound(runtime, TO_IMMEDIATES, task);
    }
    return immediates_add(&runtime->immediates, task);
}

/** `process.nextTick`. Returns 0 or an error. Ignored once exit has begun. */
static inline int next_tick(struct runtime *runtime, struct task task)
{
    if (runtime->process.exiting) {
        return 0;
    }
    if (runtime->scope.snapshot != NULL) {
        return (int)add_bound(runtime, TO_TICKS, task);
    }
    return ticks_add(&runtime->ticks, task);
}

/** `queueMicrotask`. Returns 0 or an error. */
static inline int queue_microtask(struct runtime *runtime, struct task task)
{
    if (runtime->scope.snapshot != NULL) {
        return (int)add_bound(runtime, TO_MICROTASKS, task);
    }
    return microtasks_add(&runtime->microtasks, task);
}

/** `fs.readFile`. Returns 0, or an error if it could not even begin. */
static inline int read_file(struct runtime *runtime, const char *path,
                            struct file_task task)
{
    return files_read(&runtime->files, path, task);
}

/**
 * `process.on`. The listener replaces any earlier one for that kind of event,
 * and finds its arguments in `runtime->process.event`.
 */
static inline void process_on(struct runtime *runtime,
                              enum process_event_kind kind,
                              struct task listener)
{
    runtime->process.listeners[kind] = listener;
}

/** `process.off`: removes the listener for a kind of event. */
static inline void process_off(struct runtime *runtime,
                               enum process_event_kind kind)
{
    process_on(runtime, kind, (struct task){0});
}

/** `process.exit(code)`. Unlike Node's it returns, and so must its caller. */
void process_exit(struct runtime *runtime, int code);

/** `throw error`, out of a task or a loop callback, which must then return. */
static inline void throw_error(struct runtime *runtime, struct value error)
{
    process_throw(&runtime->process, error);
}

/** Makes the script an ES module; see module_start(). Call it and return. */
static inline int run_module(struct runtime *runtime, struct handler top_level)
{
    return module_start(&runtime->module, top_level);
}

#endif
