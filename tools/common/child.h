/** @file
 * Runs another program and collects what it prints. No shell is involved.
 */
#ifndef LOOPBOOK_TOOLS_CHILD_H
#define LOOPBOOK_TOOLS_CHILD_H

#include "text.h"

#include <stdbool.h>

/** How to run a program. All zeros means here, with no limits. */
struct child_options {
    const char *directory; /**< Where it runs, or NULL. */
    const char *input;     /**< The path of its standard input, or NULL. */
    /** Variables to set, as name, value, name, value, NULL. May be NULL. */
    const char *const *environment;
    int timeout_ms;      /**< How long it may take, or 0. */
    int cpu_seconds;     /**< How long it may work before a SIGXCPU, or 0. */
    size_t output_limit; /**< How many bytes it may print in all, or 0. */
    bool merge_errors;   /**< Collect standard error in `output` too. */
    /**
     * If set, it is called in the new process, before `environment` is applied.
     * It returns 0, or a negative errno so that the program is not started.
     */
    int (*prepare)(const void *context);
    const void *context; /**< Passed to `prepare`. */
};

/** Why a program ended. */
enum child_end {
    CHILD_EXITED,    /**< By itself; `code` is its exit code. */
    CHILD_SIGNALLED, /**< By a signal; `code` is its number. */
    CHILD_TIMED_OUT, /**< It was killed at the time limit. */
    CHILD_FLOODED    /**< It was killed at the output limit. */
};

/** What a program did. End with child_free(). */
struct child {
    enum child_end end; /**< Why it ended. */
    int code;           /**< See `end`. */
    struct text output; /**< Its standard output. */
    struct text errors; /**< Its standard error. */
};

/**
 * Runs `argv`, which ends with NULL, and waits for it. `argv[0]` is looked up
 * in PATH unless it has a slash. Returns 0, or a negative errno if it could not
 * be started; `child` is overwritten either way.
 *
 * The program gets a process group of its own, which is killed at the end. A
 * SIGINT, SIGTERM, SIGHUP or SIGQUIT sent to the caller ends the group first
 * and then takes its usual effect. So call this from one thread only.
 */
int child_run(struct child *child, const char *const argv[],
              struct child_options options);

/** Whether it exited by itself with code 0. */
bool child_succeeded(const struct child *child);

/** Frees what was collected. */
void child_free(struct child *child);

#endif
