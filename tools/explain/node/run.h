/** @file
 * One run of a puzzle, on the book's runtime or its browser.
 */
#ifndef EXPLAIN_RUN_H
#define EXPLAIN_RUN_H

#include "node/puzzle.h"
#include "runtime.h"

/** One piece of output. */
struct print {
    const char *text;         /**< With its newline, if it has one. */
    bool is_error;            /**< It went to standard error. */
    int line;                 /**< The line that printed it. */
    enum surroundings within; /**< What that line was called from. */
    long step;                /**< Its step in the recording, or -1. */
    struct moment moment;     /**< When. */
};

/** A job on the pool, and when its thread will be done with it. */
struct busy_job {
    struct job *job; /**< The job. */
    double ends;     /**< The time, in ms. */
};

/** A file that a request has open. */
struct open_file {
    const struct disk_file *file; /**< Which. */
    size_t offset;                /**< How much has been read. */
};

/** The pool's threads, as far as their timing goes. */
struct threads {
    double free_at[4]; /**< When each will be free. */
    double next_ms;    /**< How long the next job takes, if it is long. */
    bool has_long_job; /**< One has been: a hash, or a large file. */
    double slept;      /**< How long the loop has just waited, or 0. */
    size_t finished;   /**< How many of the jobs have. */
    struct {
        struct busy_job *items; /**< By when they end. */
        size_t count, capacity; /**< As for APPEND(). */
    } jobs;                     /**< Every job so far. */
};

/** One run. Begin with run_prepare(), and end with run_free(). */
struct run {
    struct vm vm;            /**< The machine. */
    struct puzzle *puzzle;   /**< What it runs. */
    struct tracer onlooker;  /**< If set, run_alone() tells it everything. */
    int result;              /**< What run_on() returned. */
    const char *crash;       /**< What uncaught error ended it, or NULL. */
    int crash_line;          /**< Where that came from, or 0. */
    bool is_rejection;       /**< The error was an unhandled rejection. */
    const void *last_thrown; /**< What last left a callback by a throw. */
    int exit_line;           /**< Where `process.exit` was called, or 0. */
    struct {
        struct print *items;    /**< Oldest first. */
        size_t count, capacity; /**< As for APPEND(). */
    } prints;                   /**< All the output. */
    size_t printed_bytes;       /**< How much that is. */
    struct text output;         /**< Standard output alone. */
    size_t passed_on;           /**< How much of it the trace has had. */

    struct simulation simulation; /**< The time, unless the explorer has it. */
    struct threads threads;       /**< The pool, on the same terms. */
    struct {
        struct open_file *items; /**< By descriptor. */
        size_t count, capacity;  /**< As for APPEND(). */
    } files;                     /**< One for each file request. */
    const char *missing_file;    /**< The first file that it failed to find. */
    int missing_file_line;       /**< Where it looked. */

    struct tab *tab;  /**< What a run in a browser has besides, or NULL. */
    js_value process; /**< `process` */
    js_value console; /**< `console` */
    struct cause *listeners[PROCESS_EVENTS]; /**< Who listens to it. */
    bool has_used_ref;  /**< A timeout was given `ref` or `unref`. */
    bool has_exit_code; /**< `process.exitCode` was set. */
    bool has_storage;   /**< It made an `AsyncLocalStorage`. */
    js_value modules;   /**< What `require` has made, by name. */
    const struct method *for_targets; /**< See install_targets(). */
    size_t indentation;               /**< From `console.group`. */
};

/** Returns the run that a machine belongs to. */
static inline struct run *run_of(struct vm *vm)
{
    return CONTAINER_OF(vm, struct run, vm);
}

/** Gets a run ready. It must not move from then on. */
void run_prepare(struct run *run, struct puzzle *puzzle, struct pace pace,
                 int64_t steps);

/**
 * Runs it on a fresh runtime, which must be destroyed before the run is freed.
 * Returns the exit code; -ECANCELED if `vm.refusal` says why there is none; or
 * the library's error.
 */
int run_on(struct run *run, struct runtime *runtime);

/** As run_on(), on a runtime or a browser of its own. */
int run_alone(struct run *run);

/** Frees a run, and leaves it all zeros. */
void run_free(struct run *run);

#endif
