/** @file
 * A puzzle, and one run of it on the book's runtime.
 */
#ifndef EXPLAIN_RUN_H
#define EXPLAIN_RUN_H

#include "machine/vm.h"
#include "runtime.h"
#include "text.h"

/** What all the runs of a puzzle share. End with puzzle_free(). */
struct puzzle {
    struct arena arena;         /**< Holds the tree and the code. */
    const char *name;           /**< What messages call it. */
    const char *path;           /**< Its absolute path. */
    const char *directory;      /**< The working directory. */
    const char *bytes;          /**< Its contents, as they are on disk. */
    size_t size;                /**< How many bytes those are. */
    bool is_module;             /**< It is an ES module. */
    const struct code *code;    /**< Its code, or NULL if it was refused. */
    struct refusal refusal;     /**< Why it was. */
    struct allowance allowance; /**< What its runs may still spend. */
};

/** Compiles a puzzle. Returns false if it is refused. */
bool puzzle_load(struct puzzle *puzzle, const char *name, const char *bytes,
                 size_t size);

/** Frees a puzzle. */
void puzzle_free(struct puzzle *puzzle);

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

/** One piece of output. */
struct print {
    const char *text;     /**< With its newline, if it has one. */
    bool is_error;        /**< It went to standard error. */
    struct moment moment; /**< When. */
};

/** One run. Start with all zeros, and end with run_free(). */
struct run {
    struct vm vm;          /**< The machine. */
    struct puzzle *puzzle; /**< What it runs. */
    int exit_code;         /**< How it ended, if it was not refused. */
    const char *crash;     /**< What uncaught error ended it, or NULL. */
    struct {
        struct print *items;    /**< Oldest first. */
        size_t count, capacity; /**< As for APPEND(). */
    } prints;                   /**< All the output. */
    size_t printed_bytes;       /**< How much that is. */
    struct builder line;        /**< Standard output since its last newline. */
    const char *missing_file;   /**< The first file that it failed to find. */

    struct moment now;    /**< As far as the tracer can tell. */
    size_t microtasks;    /**< How many are queued. */
    size_t left_in_round; /**< How many of those are in this round. */
    js_value process;     /**< `process` */
    struct cause *listeners[PROCESS_EVENTS]; /**< Who listens to it. */
    bool has_used_ref;  /**< A timeout was given `ref` or `unref`. */
    bool has_exit_code; /**< `process.exitCode` was set. */
    js_value modules;   /**< What `require` has made, by name. */
    size_t indentation; /**< From `console.group`. */
};

/** Returns the run that a machine belongs to. */
static inline struct run *run_of(struct vm *vm)
{
    return CONTAINER_OF(vm, struct run, vm);
}

/**
 * Runs a puzzle on a fresh runtime, which must be destroyed before the run is
 * freed. Returns the exit code; -ECANCELED if `vm.refusal` says why there is
 * none; or the library's error.
 */
int run_on(struct run *run, struct puzzle *puzzle, struct runtime *runtime);

/** As run_on(), on a runtime of its own on which nothing is ever late. */
int run_plainly(struct run *run, struct puzzle *puzzle);

/**
 * Whether the loop only ever held timeouts of one delay. Those share a list, so
 * no stall can change their order, and there is nothing to search for.
 */
bool has_one_list(const struct run *run);

/** Frees a run, and leaves it all zeros. */
void run_free(struct run *run);

#endif
