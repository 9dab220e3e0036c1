/** @file
 * Why each callback runs, and a recording of what happens to it.
 */
#ifndef EXPLAIN_CAUSES_H
#define EXPLAIN_CAUSES_H

#include "core.h"
#include "queue_names.h"
#include "support/arena.h"
#include "support/refusal.h"

struct vm;

/** The ways in which a callback comes to run. */
enum source {
    FROM_SCRIPT,
    FROM_MODULE,
    FROM_TICK,
    FROM_MICROTASK,
    FROM_THEN,
    FROM_AWAIT,
    FROM_THENABLE,
    FROM_PROMISE_JOB, /**< It runs none of the puzzle's code. */
    FROM_OBSERVER,
    FROM_TIMEOUT,
    FROM_INTERVAL,
    FROM_IMMEDIATE,
    FROM_FILE,
    FROM_HASH,
    FROM_MESSAGE,
    FROM_FRAME,
    FROM_BEFORE_EXIT,
    FROM_EXIT,
    FROM_UNCAUGHT,
    FROM_REJECTION,
    SOURCES
};

/** Whether callbacks of this kind run in a drain. */
static inline bool is_drained(enum source source)
{
    return source >= FROM_TICK && source <= FROM_OBSERVER;
}

/** What has become of a callback. Only a recorded run knows all of these. */
enum fate {
    ASKED,   /**< It is in no queue yet. */
    QUEUED,  /**< It is in one. */
    SKIPPED, /**< Its microtask ran, but had no handler for the outcome. */
    RAN,     /**< It has begun. */
    CLEARED  /**< It was taken off its queue. */
};

/** Who asked for a callback, and when. The report is made of these. */
struct cause {
    enum source source;   /**< What kind of callback it is. */
    enum fate fate;       /**< What has become of it. */
    const char *call;     /**< What was called, such as "setTimeout". */
    const char *detail;   /**< A delay as given; what a `then` handles. */
    struct position at;   /**< Where that call is. */
    uint64_t ms;          /**< The time then. */
    uint32_t beats;       /**< How often a timer has fired. */
    uint32_t delay;       /**< How long a timer really waits. */
    uint32_t serial;      /**< How many causes were made before it. */
    int cleared_at;       /**< The line that cleared it. */
    int number;           /**< Its place in the recording's items, from 1. */
    bool is_own;          /**< A built-in asked for it, and not the puzzle. */
    bool is_unreferenced; /**< It does not keep the loop alive. */
    char name[18];        /**< Its task's name, by which the trace finds it. */
    const void *subject;  /**< The job or promise that the trace gave. */
    const struct cause *parent; /**< The cause of the code that made it. */
    struct cause *older;        /**< The cause made before this one. */
};

/** Where in the loop's work something happened. */
struct moment {
    uint64_t ms;               /**< The time. */
    uint64_t turn;             /**< The turn. */
    const char *phase;         /**< The phase. */
    const char *queue;         /**< The queue that the callback came from. */
    unsigned round;            /**< For a microtask, its round. */
    size_t callback;           /**< Tells one callback from the next. */
    const struct cause *cause; /**< Who asked for the callback. */
    const struct cause *task;  /**< The last one that was not in a drain. */
};

/** The kinds of step that recording.md describes. */
enum step_kind {
    STEP_ADD,
    STEP_AWAIT,
    STEP_RUN,
    STEP_REMOVE,
    STEP_PRINT,
    STEP_THROW,
    STEP_WAIT,
    STEP_CHANCE,
    STEP_STOP,
    STEP_END
};

enum {
    MOST_CALLS = 12 /**< How many of its calls a step keeps. */
};

/** One call in progress. */
struct call_site {
    const char *name; /**< The function's name, or "". */
    int line;         /**< Where it has got to. */
};

/** A list of causes, for APPEND(). */
struct causes {
    struct cause **items;   /**< Oldest first. */
    size_t count, capacity; /**< As for APPEND(). */
};

/** One thing that happened. record_step() sets all from `moment` on. */
struct step {
    enum step_kind kind;  /**< What. */
    struct cause *item;   /**< The callback concerned, or NULL. */
    const char *queue;    /**< Its queue. */
    const char *text;     /**< A job's name, an error, or what chance did. */
    int64_t ms;           /**< A timer's deadline, or the limit of a wait. */
    const char *why;      /**< Its sentence, if a live run gave one. */
    struct moment moment; /**< When. */
    uint64_t expiry;      /**< When the timer lists' one timer is due, or 0. */
    struct causes unreferenced;  /**< What waits, but keeps nothing alive. */
    int line;                    /**< The line to mark. */
    const struct cause *running; /**< The running callback, or NULL. */
    struct call_site *stack;     /**< Its calls, innermost first. */
    size_t depth;                /**< How many of them were kept. */
};

/** What one run did. Its arena is its own, so it uses up no limit. */
struct recording {
    bool is_on;         /**< The run is one that may be shown. */
    struct arena arena; /**< Holds the lists. */
    struct {
        struct step *items;     /**< Oldest first. */
        size_t count, capacity; /**< As for APPEND(). */
    } steps;                    /**< The first MAX_RECORDED steps. */
    bool is_cut_short;          /**< There were more. */
    bool has_parting;           /**< The report has marked where orders part. */
    struct causes items;        /**< The callbacks that those mention. */
    struct causes jobs;         /**< The promise jobs, as they were queued. */
    size_t jobs_run;            /**< How many of those have run. */
    struct cause *running;      /**< The callback that began last. */
    const char *queue;          /**< The queue that it came from. */
    unsigned round;             /**< The current round of microtasks. */
    size_t microtasks;          /**< How many are queued. */
    size_t left_in_round;       /**< How many of those are in this round. */
};

/** Records that the running code is asking for a callback. */
struct cause *new_cause(struct vm *vm, enum source source, const char *call);

/** Records that a callback is beginning. */
void begin_callback(struct vm *vm, struct cause *cause);

/** Records that a callback waits in `queue`, if the trace has not placed it. */
void record_waiting(struct vm *vm, struct cause *cause, const char *queue);

/** Records that the running code has cleared a callback, if it was waiting. */
void record_clearing(struct vm *vm, struct cause *cause, const char *queue);

/** Returns where the run has got to. */
struct moment moment_now(const struct vm *vm);

/** Whether record_step() would keep another step. */
bool is_recording(struct vm *vm);

/** Adds a step to the recording. Returns its index, or -1 if it is not kept. */
long record_step(struct vm *vm, struct step step);

/** Appends a finished step, with what is unreferenced. Returns its index. */
long keep_step(struct recording *recording, struct step step);

/** Records what the library's trace reports. `context` is the machine. */
void record_trace(void *context, const struct core *core,
                  const struct trace_event *event);

/** Turns a task's name in the trace into what asked for it, if we gave it. */
const char *name_for_people(struct vm *vm, const char *name);

#endif
