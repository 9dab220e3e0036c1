/** @file
 * What poller.c and dispatch.c ask of each other. Not for programs.
 */
#ifndef LOOPBOOK_POLLER_PARTS_H
#define LOOPBOOK_POLLER_PARTS_H

#include "poller.h"

/** Tells the kernel what has changed. Returns whether it agreed to it all. */
bool poller_register_changes(struct poller *poller);

/**
 * Waits for events or the timeout; a signal is neither. Fills `poller->batch`,
 * and returns how many events it holds, or an error.
 */
int poller_wait(struct poller *poller, int timeout);

/** Tells the poll phase that the watcher of `fd` has just stopped. */
void poller_forget_events(struct poller *poller, int fd);

/** Runs a watcher's callback. */
void poller_notify(struct poller *poller, struct watcher *watcher, int ready);

#endif
