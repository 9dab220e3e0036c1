#ifndef EXERCISE_H
#define EXERCISE_H

#include "loop.h"

/** The most that an outbox writes in one turn. */
#define OUTBOX_CHUNK 8

/** Text on its way to a descriptor. */
struct outbox {
    struct watcher watcher; /**< Says when the descriptor has room. */
    char bytes[64];         /**< What has not been written yet. */
    size_t length;          /**< How much of `bytes` is in use. */
};

/** Sets up an empty outbox for `fd`. Returns 0 or an error. */
int outbox_open(struct loop *loop, struct outbox *outbox, int fd);

/** Queues text, to be written from poll. Returns 0 or an error. */
int outbox_send(struct loop *loop, struct outbox *outbox, const char *text);

#endif
