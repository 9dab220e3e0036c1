/** @file
 * Tasks, which are the callbacks of the runtime, and the callback scope,
 * through which every one of them is called.
 */
#ifndef LOOPBOOK_SCOPE_H
#define LOOPBOOK_SCOPE_H

#include "core.h"

/* Pieces pass the runtime on to tasks, but never look inside it. */
struct runtime;

/** A function and what it closes over: C's stand-in for a closure. */
struct task {
    /** The code. */
    void (*run)(struct runtime *runtime, void *context);
    void *context;    /**< Its data, which must last until it has run. */
    const char *name; /**< For the trace, which leaves out nameless tasks. */
};

struct scope;

/** How chapter 19 makes a value follow a task through the queues. */
struct carrier {
    /** Wraps a task that is to run once. Returns false if out of memory. */
    bool (*bind)(struct scope *scope, struct task *task);
    /** Hears that a task, wrapped or not, will never run. */
    void (*unbind)(struct task task);
    /** Hears that a task has ended with a snapshot entered. */
    void (*task_ended)(struct scope *scope);
};

/** Knows whether a task is running, and what to do when it returns. */
struct scope {
    struct core *core;       /**< The loop's shared state. */
    struct runtime *runtime; /**< Handed to tasks. */
    /** Runs the work that may not wait for the loop. */
    void (*drain)(struct runtime *runtime);
    /** Deals with a throw. Nothing throws until chapter 12. */
    void (*uncaught)(struct runtime *runtime);
    unsigned depth; /**< How many tasks are running, one inside another. */
    bool threw;     /**< The running task is throwing. */
    bool halted;    /**< The program is over; no task may start. */
    struct snapshot *snapshot;     /**< Always NULL until chapter 19. */
    const struct carrier *carrier; /**< Likewise. */
};

/**
 * Runs a task from the named queue, and does not drain.
 *
 * Returns false if it threw or the program is over.
 */
static inline bool scope_run(struct scope *scope, const char *queue,
                             struct task task)
{
    if (scope->halted) {
        return false;
    }
    TRACE(scope->core, .kind = TRACE_RUN, .queue = queue,
          .subject = task.context, .text = task.name);
    scope->depth++;
    task.run(scope->runtime, task.context);

    bool threw = scope->threw;

    if (threw) {
        scope->threw = false;
        scope->uncaught(scope->runtime);
    }
    scope->depth--;
    if (scope->snapshot != NULL) {
        scope->carrier->task_ended(scope); /* Chapter 19. */
    }
    return !threw && !scope->halted;
}

/** Sets up a scope in which no task is running. */
void scope_init(struct scope *scope, struct core *core, struct runtime *runtime,
                void (*drain)(struct runtime *runtime));

/** Says who deals with a throw. No task may throw before this is called. */
static inline void scope_on_throw(struct scope *scope,
                                  void (*uncaught)(struct runtime *runtime))
{
    scope->uncaught = uncaught;
}

/** Ends the program: no task starts again, nor any callback of the loop. */
static inline void scope_halt(struct scope *scope)
{
    scope->halted = true;
    scope->core->observer.muted = true;
}

/** Says who looks after snapshots. There may be none before this is called. */
static inline void scope_on_carry(struct scope *scope,
                                  const struct carrier *carrier)
{
    scope->carrier = carrier;
}

/** Readies a task for a queue (chapter 19). False if out of memory. */
static inline bool scope_bind(struct scope *scope, struct task *task)
{
    return scope->snapshot == NULL || task->run == NULL ||
           scope->carrier->bind(scope, task);
}

/** Undoes scope_bind(), for a task that will never run. */
static inline void scope_unbind(const struct scope *scope, struct task task)
{
    if (scope->carrier != NULL) {
        scope->carrier->unbind(task);
    }
}

/** Sees that ticks do not wait for the loop. Safe to call at any moment. */
void scope_drain(struct scope *scope);

/** Runs a task, and sees to its ticks. Returns as scope_run() does. */
bool scope_call(struct scope *scope, const char *queue, struct task task);

/** Tells the trace that a task joined a queue, or was taken off it. */
static inline void trace_task(const struct scope *scope, enum trace_kind kind,
                              const char *queue, struct task task)
{
    TRACE(scope->core, .kind = kind, .queue = queue, .subject = task.context,
          .text = task.name);
}

#endif
