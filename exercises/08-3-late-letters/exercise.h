#ifndef EXERCISE_H
#define EXERCISE_H

#include "wakeups.h"

#include <pthread.h>

/** The most letters that are read in one turn. */
#define BUNDLE 300

/** The sender lends it until it is read. */
struct letter {
    const char *text; /**< What it says. */
    struct link link; /**< Its place in the mailbox. */
};

/** Set the first two members, and then call mailbox_open(). */
struct mailbox {
    /** Runs on the loop's thread, once for each letter. */
    void (*reader)(struct loop *loop, struct letter *letter);
    pthread_mutex_t lock;    /**< Guards `letters`. */
    struct list letters;     /**< Not yet read, oldest first. */
    struct wakeups *wakeups; /**< The loop's. */
    struct wakeup wakeup;    /**< Says that there is post. */
};

/** Makes a mailbox ready for letters. Returns 0 or an error. */
int mailbox_open(struct mailbox *mailbox, struct wakeups *wakeups);

/** Posts a letter. Any thread may call this. */
void mailbox_post(struct mailbox *mailbox, struct letter *letter);

#endif
