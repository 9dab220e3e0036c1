/** @file
 * A guest: somebody else's event loop, run from inside ours.
 */
#ifndef LOOPBOOK_GUEST_H
#define LOOPBOOK_GUEST_H

#include "hooks.h"
#include "poller.h"
#include "timers.h"

/**
 * One guest. Set the first six members and leave the rest zero.
 *
 * The caller owns it, and must neither move nor free it while it is started,
 * or during one of its turns.
 */
struct guest {
    /** Whether it has work that should keep a process running. */
    bool (*is_alive)(struct guest *guest);
    /** The ms until it needs a turn, I/O or no I/O: 0 for now, -1 for never. */
    int (*timeout)(struct guest *guest);
    /**
     * Gives it one turn, which never waits. It always does its *chores*: what
     * is due, and telling the kernel what to watch. It calls back for I/O only
     * if `may_poll`. Its callbacks may do anything, even call guest_stop().
     */
    void (*run_turn)(struct guest *guest, bool may_poll);
    /** Runs if the loop cannot host it any longer. It has been stopped. */
    void (*on_error)(struct guest *guest, int error);
    void *context; /**< For those functions; the loop never touches it. */
    int fd;        /**< Readable while it has I/O to deal with. */

    struct poller *poller;  /**< The host's poll phase. */
    struct hooks *prepare;  /**< The host's prepare phase. */
    struct timers *timers;  /**< The host's timers. */
    struct watcher watcher; /**< For `fd`. Active while the guest is started. */
    struct hook hook;       /**< For whatever must happen before a wait. */
    struct timer alarm;     /**< For the guest's timeout. */
};

/**
 * Starts a guest that is not started. Prepare hooks run newest first, so do
 * this before starting any that uses the guest.
 *
 * Returns 0, or watcher_start()'s error with nothing started.
 */
int guest_start(struct guest *guest, struct poller *poller,
                struct hooks *prepare, struct timers *timers);

/** Stops a guest that has been started. It gets no more turns. */
void guest_stop(struct guest *guest);

/**
 * Makes the host's loop alive or not, as the guest now is. Call it after using
 * the guest from outside its own turns.
 */
void guest_refresh(struct guest *guest);

/** Gives the guest a turn without I/O, here and now. */
void guest_do_chores(struct guest *guest);

#endif
