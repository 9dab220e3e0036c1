/*
 * The scope points to the current snapshot. Whoever puts a callback off saves
 * that pointer, and enters it again when the time comes. So a snapshot is
 * shared, and to store a value is to make a new one.
 *
 * Promises and timeouts have a member to save it in. The other queues hold only
 * tasks, so there the task is wrapped in a binding.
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
    const struct snapshot *old = storage->scope->snapshot;
    size_t count = old != NULL ? old->count : 0;
    struct snapshot *copy = new_snapshot(storage->objects, count + 1);

    if (copy == NULL) {
        return -ENOMEM;
    }
    for (size_t i = 0; i < count; i++) {
        if (old->entries[i].storage != storage) {
            add_entry(copy, old->entries[i]);
        }
    }
    add_entry(copy, (struct snapshot_entry){storage, value});
    scope_enter(storage->scope, copy);
    return 0;
}

int storage_run(struct storage *storage, struct value value, struct task task)
{
    struct scope *scope = storage->scope;
    struct snapshot *outer = snapshot_take(scope);
    struct value old = value_keep(storage_get(storage));
    int error = storage_enter(storage, value);

    if (error == 0) {
        task.run(scope->runtime, task.context);
        /* Only this storage goes back, unless there is no memory for that. */
        if (storage_enter(storage, old) < 0) {
            scope_enter(scope, outer);
        }
    }
    value_release(old);
    snapshot_release(outer);
    return error;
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
    struct snapshot *outer = snapshot_take(scope);

    scope_enter(scope, snapshot);
    task.run(scope->runtime, task.context);
    scope_enter(scope, outer);
    snapshot_release(outer);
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

/** The snapshot stays entered, for whoever hears of a throw. */
static void run_binding(struct runtime *runtime, void *context)
{
    struct binding *binding = context;
    struct task task = binding->task;

    scope_enter(binding->scope, binding->snapshot);
    object_release(&binding->object);
    task.run(runtime, task.context);
}

static bool bind_task(struct scope *scope, struct task *task)
{
    struct binding *binding = object_new(scope->snapshot->object.owner,
                                         sizeof *binding, finalize_binding);

    if (binding == NULL) {
        return false;
    }
    object_keep(&binding->object); /* For the queue. */
    binding->scope = scope;
    binding->snapshot = snapshot_take(scope);
    binding->task = *task;
    *task = (struct task){run_binding, binding, task->name};
    return true;
}

static void unbind_task(struct task task)
{
    if (task.run == run_binding) {
        object_release(task.context);
    }
}

static void task_ended(struct scope *scope)
{
    struct objects *objects = scope->snapshot->object.owner;

    if (scope->depth == 0) {
        scope_enter(scope, NULL);
        objects_end_loans(objects); /* Or a chain of ticks would pile up. */
    }
}

void storage_init(struct storage *storage, struct promises *promises)
{
    static const struct carrier carrier = {bind_task, unbind_task, task_ended};

    *storage = (struct storage){.scope = promises->microtasks->scope,
                                .objects = &promises->objects};
    scope_on_carry(storage->scope, &carrier);
}
