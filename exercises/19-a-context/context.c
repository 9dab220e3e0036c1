/*
 * Your AsyncLocalStorage. README.md, beside this file, has the rules.
 */
#include "context.h"

#include <errno.h>

/** Returns a storage's entry in a snapshot, or NULL if it has none. */
static struct snapshot_entry *find(struct snapshot *snapshot,
                                   const struct storage *storage)
{
    for (size_t i = 0; snapshot != NULL && i < snapshot->count; i++) {
        if (snapshot->entries[i].storage == storage) {
            return &snapshot->entries[i];
        }
    }
    return NULL;
}

struct value storage_get(const struct storage *storage)
{
    const struct snapshot_entry *entry =
        find(storage->scope->snapshot, storage);

    return entry != NULL ? entry->value : storage->fallback;
}

static void finalize_snapshot(struct object *object)
{
    const struct snapshot *snapshot = (struct snapshot *)object;

    for (size_t i = 0; i < snapshot->count; i++) {
        value_release(snapshot->entries[i].value);
    }
}

/** Returns an empty snapshot, on loan, with `room` for entries; or NULL. */
static struct snapshot *new_snapshot(struct objects *objects, size_t room)
{
    size_t size =
        sizeof(struct snapshot) + room * sizeof(struct snapshot_entry);

    return object_new(objects, size, finalize_snapshot);
}

/** Adds an entry to a snapshot that has room for it. */
static void add_entry(struct snapshot *snapshot, struct snapshot_entry entry)
{
    value_keep(entry.value);
    snapshot->entries[snapshot->count++] = entry;
}

int storage_enter(struct storage *storage, struct value value)
{
    /* TODO: storage_get() should find this value from now on. */
    return 0;
}

int storage_run(struct storage *storage, struct value value, struct task task)
{
    /* TODO: the task should see the value, and the caller should not. */
    task.run(storage->scope->runtime, task.context);
    return 0;
}

/** This alone changes a snapshot that others may hold. Node's does too. */
void storage_disable(struct storage *storage)
{
    struct snapshot *snapshot = storage->scope->snapshot;
    struct snapshot_entry *entry = find(snapshot, storage);

    if (entry != NULL) {
        value_release(entry->value);
        *entry = snapshot->entries[--snapshot->count];
    }
}

void snapshot_run(struct scope *scope, struct snapshot *snapshot,
                  struct task task)
{
    /* TODO: the task should see that snapshot, and the caller should not. */
    task.run(scope->runtime, task.context);
}

/** A queued task, and the snapshot that it is to see. */
struct binding {
    struct object object;
    struct scope *scope;
    struct snapshot *snapshot; /* The binding keeps it. */
    struct task task;
};

static void finalize_binding(struct object *object)
{
    snapshot_release(((struct binding *)object)->snapshot);
}

static bool bind_task(struct scope *scope, struct task *task)
{
    /* TODO: *task is about to join a queue, and the snapshot is not. */
    return true;
}

static void unbind_task(struct task task)
{
    /* TODO: this task will never run. */
}

static void task_ended(struct scope *scope)
{
    /* TODO: the next task may be somebody else's. */
}

void storage_init(struct storage *storage, struct promises *promises)
{
    static const struct carrier carrier = {bind_task, unbind_task, task_ended};

    *storage = (struct storage){.scope = promises->microtasks->scope,
                                .objects = &promises->objects};
    scope_on_carry(storage->scope, &carrier);
}
