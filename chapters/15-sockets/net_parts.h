/** @file
 * What the files of the net piece need from each other. Not for programs.
 */
#ifndef LOOPBOOK_NET_PARTS_H
#define LOOPBOOK_NET_PARTS_H

#include "net.h"

#include <errno.h>

/** Emits an event from a callback of the loop, through the callback scope. */
void net_emit_in_scope(struct emitter *emitter, struct emitter_event event);

/** Queues a tick whose context is `object`, kept for the tick to release. */
void net_next_tick(struct runtime *runtime, struct object *object,
                   void (*run)(struct runtime *runtime, void *object),
                   const char *name);

/** Settles and lets go of the promise in `slot`, if there is one. */
static inline void net_settle(struct promise **slot, struct outcome outcome)
{
    struct promise *promise = *slot;

    if (promise != NULL) {
        *slot = NULL;
        resolver_use((struct resolver){promise, 0}, outcome);
        promise_release(promise);
    }
}

/** Makes `chunk` a copy of the bytes. Returns 0 or -ENOMEM. */
int net_chunk_set(struct net_chunk *chunk, const char *bytes, size_t length);

/** Lets a server emit "connection", beginning with any that it holds. */
void net_server_resume(struct net_server *server);

/** Tells a server that one of its sockets has been destroyed. */
void net_server_lose_connection(struct net_server *server);

#endif
