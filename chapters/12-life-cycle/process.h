/** @file
 * The process: its events, its exit code, what becomes of a throw or of a
 * rejection that nobody handles, and its main module.
 *
 * Nothing here calls exit(). To end the process is to halt the scope, so that
 * no further task starts, and to stop the loop.
 */
#ifndef LOOPBOOK_PROCESS_H
#define LOOPBOOK_PROCESS_H

#include "immediates.h"
#include "promise.h"

/** The exit codes that Node chooses by itself. */
enum exit_code {
    EXIT_CODE_SUCCESS = 0,        /**< There was nothing left to do. */
    EXIT_CODE_UNCAUGHT = 1,       /**< Nobody dealt with an error. */
    EXIT_CODE_LISTENER_THREW = 7, /**< Dealing with one threw another. */
    EXIT_CODE_UNSETTLED_AWAIT =
        13 /**< A module was still waiting at the end. */
};

/** What `process.on` can listen for. */
enum process_event_kind {
    ON_BEFORE_EXIT,         /**< The loop has run out of work. */
    ON_EXIT,                /**< The process is about to end. */
    ON_UNCAUGHT_EXCEPTION,  /**< A throw reached the runtime. */
    ON_UNHANDLED_REJECTION, /**< A rejection outlasted its drain. */
    ON_REJECTION_HANDLED,   /**< Such a rejection got a handler after all. */
    PROCESS_EVENTS          /**< How many kinds there are. */
};

/** An event, with the arguments that JavaScript's listener would be given. */
struct process_event {
    enum process_event_kind kind; /**< What happened. */
    int code;                     /**< For the two exit events. */
    struct value error;      /**< What was thrown, or the rejection's reason. */
    bool from_promise;       /**< The uncaught error began as a rejection. */
    struct promise *promise; /**< For the two rejection events. */
};

/** JavaScript's `process`, as far as it bears on scheduling. */
struct process {
    struct scope *scope;           /**< Calls the listeners. */
    struct immediates *immediates; /**< Makes up for a lost drain. */
    /** Ends the loop's run. */
    void (*stop)(struct runtime *runtime);
    struct task listeners[PROCESS_EVENTS]; /**< At most one for each kind. */
    const struct process_event
        *event;               /**< What the running listener is hearing. */
    struct value thrown;      /**< What the running task is throwing. */
    struct value fatal_error; /**< What ended the process, if `crashed`. */
    int exit_code;            /**< `process.exitCode`. Programs may set it. */
    int failure;              /**< The runtime's own error, or 0. */
    bool crashed;             /**< An error ended the process. */
    bool exiting;             /**< The exit event has begun. */
    bool recovering;          /**< The uncaught-error listener is running. */
    bool drain_lost; /**< A throw has cost a drain; none has finished since. */
    bool callback_threw; /**< A task threw, and no drain has ended since. */
};

/** Sets up a process with no listeners. */
void process_init(struct process *process, struct scope *scope,
                  struct immediates *immediates,
                  void (*stop)(struct runtime *runtime));

/** Whether anyone listens for this kind of event. */
static inline bool process_listens(const struct process *process,
                                   enum process_event_kind kind)
{
    return process->listeners[kind].run != NULL;
}

/** Calls the listener, if any, and does not drain. False if it threw. */
bool process_emit(struct process *process, struct process_event event);

/** Emits the exit event, unless that has been done. False if it threw. */
bool process_emit_exit(struct process *process);

/** Lets no further task start, and stops the loop. */
void process_halt(struct process *process);

/** Marks the running task as throwing. The task must then return. */
void process_throw(struct process *process, struct value error);

/** Hands an error to the listener; or, if there is none, ends the process. */
void process_uncaught(struct process *process, struct value error,
                      bool from_promise);

/** As process_uncaught(), with the error that a task has just thrown. */
void process_catch(struct process *process);

/**
 * A queue that keeps settled promises. These have no further use for their
 * `job`, so it serves as the link, and joining cannot fail.
 */
struct promise_queue {
    struct microtask *first; /**< The oldest, or NULL. */
    struct microtask *last;  /**< The newest, if there is a first. */
};

/** What is to be reported at the end of the current drain. */
struct rejections {
    struct process *process;       /**< Emits the events. */
    struct promise_queue suspects; /**< Had no handler when rejected. */
    struct promise_queue redeemed; /**< Were reported, and then got one. */
};

/** Starts to watch `promises`, which frees whatever is left in the queues. */
void rejections_init(struct rejections *rejections, struct process *process,
                     struct promises *promises);

/** Whether there may be anything to report. */
static inline bool rejections_waiting(const struct rejections *rejections)
{
    return rejections->suspects.first != NULL ||
           rejections->redeemed.first != NULL;
}

/** Reports late handlers, then unhandled rejections. False after a throw. */
bool rejections_report(struct rejections *rejections);

/** The program's main module. Set the first two members; leave the rest 0. */
struct module {
    struct process *process;   /**< Hears if the top level throws. */
    struct promises *promises; /**< Where the top level is queued. */
    struct handler top_level;  /**< The module's code. */
    bool unsettled;            /**< It was started and has not finished. */
};

/**
 * Queues the top level. One that awaits returns its promise, as made by
 * async_call(). Returns 0, -EINVAL, -EBUSY (one is unfinished) or -ENOMEM.
 */
int module_start(struct module *module, struct handler top_level);

#endif
