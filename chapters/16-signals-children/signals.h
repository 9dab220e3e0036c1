/** @file
 * Signals, delivered as ordinary callbacks of the loop.
 */
#ifndef LOOPBOOK_SIGNALS_H
#define LOOPBOOK_SIGNALS_H

#include "list.h"
#include "streams.h"

#include <limits.h>
#include <signal.h>
#include <stdatomic.h>

/** Signal numbers run from 1 to just below this. */
#define SIGNAL_LIMIT 128

/**
 * One of the parties, such as a loop, that share the process's signal handlers.
 * Set the first two members; zero the rest. Programs use a ::signal_watcher.
 */
struct signal_trap {
    /**
     * Runs inside the signal handler, on any thread, so it may use only atomics
     * and async-signal-safe calls. No two run at once, and errno is restored.
     */
    void (*caught)(void *context, int number);
    void *context;                 /**< Passed to `caught`. */
    unsigned wanted[SIGNAL_LIMIT]; /**< How often each number was added. */
    unsigned total;                /**< The sum of those. */
    struct link link;              /**< Listed while `total` is not 0. */
};

/**
 * Has a trap catch a signal. A handler that was there before is still called.
 * Returns 0, or -EINVAL for a signal that cannot be caught and left for later.
 */
int signal_trap_add(struct signal_trap *trap, int number);

/** Undoes one add. After the process's last, the earlier action is restored. */
void signal_trap_remove(struct signal_trap *trap, int number);

/** While this many of one signal await delivery, further ones are dropped. */
#define SIGNAL_BACKLOG 32

/**
 * Watches for one signal. Set the first four members and leave the rest zero.
 *
 * The caller owns it, and must neither move nor free it while it is active.
 */
struct signal_watcher {
    /** Runs after poll's I/O, once per arrival. It may free the watcher. */
    void (*callback)(struct loop *loop, struct signal_watcher *watcher);
    void *context;        /**< For the callback; the loop never touches it. */
    int number;           /**< The signal, such as SIGTERM. */
    const char *name;     /**< For the trace. May be NULL. */
    struct link link;     /**< Its place among the active watchers. */
    struct handle handle; /**< Unref it to behave as `process.on` does. */
    bool due;             /**< It has yet to hear the signal being delivered. */
};

/** The signal watchers of one loop. It must not move while it is in use. */
struct signals {
    struct streams *streams; /**< The loop's pieces. */
    struct signal_trap trap; /**< Calls signals_catch(). */
    struct watcher watcher;  /**< Holds the read end of the self-pipe. */
    int write_end;           /**< Its other end. Neither blocks. */
    struct pending pending;  /**< Calls signals_deliver(). */
    struct list list;        /**< The active watchers, oldest first. */
    /** How many bytes the pipe holds for each signal. Any byte is an index. */
    atomic_int unread[UCHAR_MAX + 1];
};

/** Opens the self-pipe. Returns 0, or an error with nothing left to free. */
int signals_init(struct signals *signals, struct streams *streams);

/**
 * Stops every watcher, which restores the handlers, and closes the pipe. Call
 * it before the loop is destroyed, and not from a callback.
 */
void signals_destroy(struct signals *signals);

/**
 * Starts a watcher, unless it is active. The signal's default action is then
 * off, but a handler that the program had installed is still called.
 *
 * Returns 0, or -EINVAL: no callback, or no such signal, or one that cannot be
 * put off (SIGKILL, SIGSTOP, or a fault such as SIGSEGV).
 */
int signal_start(struct signals *signals, struct signal_watcher *watcher);

/** Stops a watcher, if it is active. No callback follows. */
void signal_stop(struct signals *signals, struct signal_watcher *watcher);

/** Notes a signal, inside its handler. For the piece itself. */
void signals_catch(void *context, int number);

/** Calls back for the signals noted so far. For the piece itself. */
void signals_deliver(struct signals *signals);

#endif
