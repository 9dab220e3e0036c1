/** @file
 * Child processes: starting one with pipes, and hearing that it has ended.
 *
 * Only children that were started here are ever waited for. While one runs,
 * SIGCHLD is caught, so the program must not block it in every thread, nor rely
 * on ignoring it to be rid of its other children.
 */
#ifndef LOOPBOOK_CHILDREN_H
#define LOOPBOOK_CHILDREN_H

#include "signals.h"

/** Standard input, output and error: descriptors 0, 1 and 2. */
#define CHILD_STDIO_COUNT 3

/** What one of a child's standard descriptors leads to. */
enum child_stdio {
    CHILD_PIPE,   /**< A pipe to the parent. */
    CHILD_IGNORE, /**< /dev/null. */
    CHILD_INHERIT /**< The parent's own, which is made blocking for both. */
};

/**
 * One child. Set what you need of the first seven members; leave the rest zero.
 *
 * The caller owns it, and must neither move nor free it from child_spawn()
 * until `on_close` begins. It may then be spawned again.
 */
struct child {
    /** Runs with what it wrote to `fd`, 1 or 2. If NULL, that is lost. */
    void (*on_output)(struct loop *loop, struct child *child, int fd,
                      const char *bytes, size_t count);
    /** Runs when the process has ended. More output may follow. */
    void (*on_exit)(struct loop *loop, struct child *child);
    /** Runs last, when its pipes have closed too. It may free the child. */
    void (*on_close)(struct loop *loop, struct child *child);
    void *context;    /**< For the callbacks; the loop never touches it. */
    const char *name; /**< For the trace. May be NULL. */
    enum child_stdio stdio[CHILD_STDIO_COUNT]; /**< Pipes, by default. */
    bool own_group; /**< Gives it a process group that Ctrl-C does not reach. */

    pid_t pid; /**< Its process id. */
    /**
     * Its exit code, once it has ended; -1 if a signal ended it. -ECHILD means
     * that other code in this program waited for it first.
     */
    int code;
    int signal;      /**< The signal that ended it, or 0. */
    int last_signal; /**< The latest that child_kill() sent, or 0. */
    int read_error;  /**< An error that cut its output short, or 0. */
    /**
     * Our ends of its pipes. Write to the first, and close it to end the
     * child's input. The others may be paused with stream_read_stop().
     */
    struct stream pipes[CHILD_STDIO_COUNT];
    unsigned open_pipes;       /**< How many have yet to finish closing. */
    struct children *children; /**< What it belongs to. */
    struct link link;          /**< Listed until it has closed. */
    struct handle handle;      /**< Active until the process has ended. */
};

/** The children of one loop. It must not move while it is in use. */
struct children {
    struct signals *signals;       /**< Delivers SIGCHLD. */
    struct signal_watcher sigchld; /**< Active while any child is running. */
    size_t running;                /**< How many are. */
    struct list list;              /**< Those not yet closed, oldest first. */
};

/** Sets up an empty set of children. */
void children_init(struct children *children, struct signals *signals);

/**
 * Kills and reaps the children that are still running, and closes their pipes.
 * No callback follows, and the loop must not run again. Call it before
 * signals_destroy(), and not from a callback.
 */
void children_destroy(struct children *children);

/**
 * Starts the program `arguments[0]`, looked for in PATH, with no shell. The
 * array ends with NULL, and is not needed after the call.
 *
 * Returns 0; or an error, such as -ENOENT, -EMFILE or -EINVAL (no program, or
 * the child is in use), and then nothing is left open and no callback follows.
 */
int child_spawn(struct children *children, struct child *child,
                char *const arguments[]);

/** Sends a signal. Returns 0 or an error: -ESRCH unless it is running. */
int child_kill(struct child *child, int number);

/**
 * Closes our ends of its pipes, and drops what is unread. Then `on_close` need
 * not wait for a grandchild that has inherited them.
 */
void child_close_pipes(struct child *child);

#endif
