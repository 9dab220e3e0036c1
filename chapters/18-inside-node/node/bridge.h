/*
 * What the bridge's files share. Node's calls bring us no context, so it has to
 * be global. Only the thread of the default loop uses it.
 */
#ifndef LOOPBOOK_BRIDGE_H
#define LOOPBOOK_BRIDGE_H

#include "answer.h"
#include "guest.h"
#include "libuv.h"
#include "loop.h"

extern struct loop our_loop;
extern struct guest libuv_guest;

/** Whether our loop stands in for this one. Any thread may ask. */
bool is_adopted(const uv_loop_t *loop);

/** Makes libuv's own loop the guest of ours. */
void invite_libuv(uv_loop_t *loop);

/** Stops and frees a handle's twin, if it has one. */
void drop_twin(uv_handle_t *handle);

/** Returns the list of results that wait for a closing handle's callback. */
struct list *last_results(const uv_handle_t *handle);

/** Calls Node with each result on a list, and empties it. */
void deliver_results(struct list *list);

/** Has libuv do its chores, but keeps what it reports for the next turn. */
void do_chores_in_silence(void);

/** Whether the variable LOOPBOOK_BRIDGE was set to `word`. */
bool was_asked_to(const char *word);

/** Returns `result` unless it is an error, which ends the process. */
int must(int result, const char *what);

/** Returns zeroed memory, or ends the process. */
void *must_allocate(size_t size);

/* A table starts as NULL, and holds records whose first member is a handle. */
void *table_add(void **table, uv_handle_t *handle, size_t size);
void *table_find(void *const *table, const uv_handle_t *handle);
void table_remove(void **table, void *record);

#endif
