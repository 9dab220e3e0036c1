/** @file
 * How a piece holds one of chapter 19's snapshots, without looking inside.
 *
 * A snapshot is a shared object. NULL is the snapshot in which nothing has been
 * stored, and until that chapter there is no other.
 */
#ifndef LOOPBOOK_SNAPSHOTS_H
#define LOOPBOOK_SNAPSHOTS_H

#include "objects.h"
#include "scope.h"

/** Adds a reference to a snapshot, and returns it. */
static inline struct snapshot *snapshot_keep(struct snapshot *snapshot)
{
    object_keep((struct object *)snapshot);
    return snapshot;
}

/** Undoes one snapshot_keep(). */
static inline void snapshot_release(struct snapshot *snapshot)
{
    if (snapshot != NULL) {
        object_release((struct object *)snapshot);
    }
}

/** Makes a snapshot the current one. The scope has a reference of its own. */
static inline void scope_enter(struct scope *scope, struct snapshot *snapshot)
{
    struct snapshot *old = scope->snapshot;

    scope->snapshot = snapshot_keep(snapshot);
    snapshot_release(old);
}

/** Keeps the current snapshot in `*place`, which must be NULL. */
static inline void snapshot_save(const struct scope *scope,
                                 struct snapshot **place)
{
    if (scope->snapshot != NULL) {
        *place = snapshot_keep(scope->snapshot);
    }
}

/** Releases a saved snapshot, and leaves NULL in its place. */
static inline void snapshot_drop(struct snapshot **place)
{
    snapshot_release(*place);
    *place = NULL;
}

/** Enters a saved snapshot, and drops it. For the start of a callback. */
static inline void snapshot_resume(struct scope *scope, struct snapshot **place)
{
    scope_enter(scope, *place);
    snapshot_drop(place);
}

#endif
