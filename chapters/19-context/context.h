/** @file
 * `AsyncLocalStorage`: a value that follows the work from callback to callback.
 *
 * A task sees what the storages held when it was asked for. Whatever changes
 * them here must be called from a task, and lasts until that task ends at most.
 */
#ifndef LOOPBOOK_CONTEXT_H
#define LOOPBOOK_CONTEXT_H

#include "promise.h"
#include "snapshots.h"

/** A key into every snapshot. It must not move while any task may use it. */
struct storage {
    struct scope *scope;     /**< Has the current snapshot. */
    struct objects *objects; /**< Where snapshots are made. */
    struct value fallback;   /**< `defaultValue`. Programs may set it. */
};

/** What one storage holds. */
struct snapshot_entry {
    const struct storage *storage; /**< Whose it is. */
    struct value value;            /**< The snapshot keeps it. */
};

/** What all the storages held at one moment. Any number of tasks share it. */
struct snapshot {
    struct object object;            /**< Counts the references. */
    size_t count;                    /**< How many storages have a value. */
    struct snapshot_entry entries[]; /**< One for each of those. */
};

/** `new AsyncLocalStorage()`. There is nothing to free afterwards. */
void storage_init(struct storage *storage, struct promises *promises);

/** `getStore()`. To hold a shared object past a change, keep it. */
struct value storage_get(const struct storage *storage);

/**
 * `enterWith(value)`: sets the value for the rest of the running task, and for
 * whatever that asks for from now on. Returns 0, or -ENOMEM with no change.
 */
int storage_enter(struct storage *storage, struct value value);

/**
 * `run(value, task)`: calls the task now, with that value, and then gives the
 * storage its old one back. With `UNDEFINED` it is `exit(task)`. If the task
 * throws, the caller must return too.
 *
 * Returns 0, or -ENOMEM without calling the task.
 */
int storage_run(struct storage *storage, struct value value, struct task task);

/** `disable()`: takes the storage out of the current snapshot, for everyone. */
void storage_disable(struct storage *storage);

/** `AsyncLocalStorage.snapshot()`. Give it to snapshot_release() when done. */
static inline struct snapshot *snapshot_take(const struct scope *scope)
{
    return snapshot_keep(scope->snapshot);
}

/**
 * Calls a task now, under a snapshot that stays the caller's, and then goes
 * back to the current one. If the task throws, the caller must return too.
 */
void snapshot_run(struct scope *scope, struct snapshot *snapshot,
                  struct task task);

#endif
