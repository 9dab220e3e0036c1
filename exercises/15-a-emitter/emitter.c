/*
 * An emitter has no queue, and nothing to do with the loop: to emit is to call
 * functions.
 */
#include "emitter.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

void emitter_destroy(struct emitter *emitter)
{
    free(emitter->entries);
}

static int add_entry(struct emitter *emitter, struct emitter_entry entry)
{
    if (entry.name == NULL || entry.listener.run == NULL) {
        return -EINVAL;
    }
    if (emitter->count == emitter->capacity) {
        size_t capacity = 2 * emitter->capacity + 4;
        struct emitter_entry *entries =
            realloc(emitter->entries, capacity * sizeof *entries);

        if (entries == NULL) {
            return -ENOMEM;
        }
        emitter->entries = entries;
        emitter->capacity = capacity;
    }
    emitter->entries[emitter->count++] = entry;
    return 0;
}

int emitter_on(struct emitter *emitter, const char *name,
               struct emitter_listener listener)
{
    return add_entry(
        emitter, (struct emitter_entry){.name = name, .listener = listener});
}

int emitter_once(struct emitter *emitter, const char *name,
                 struct emitter_listener listener)
{
    return add_entry(emitter, (struct emitter_entry){.name = name,
                                                     .listener = listener,
                                                     .once = true});
}

/** Closes up the removed entries, unless an emit relies on their places. */
static void sweep(struct emitter *emitter)
{
    size_t kept = 0;

    if (emitter->depth > 0) {
        return;
    }
    for (size_t i = 0; i < emitter->count; i++) {
        if (emitter->entries[i].removal == 0) {
            emitter->entries[kept++] = emitter->entries[i];
        }
    }
    emitter->count = kept;
}

/** Calls a listener. Returns false if it threw, or ended the process. */
static bool call_listener(const struct emitter *emitter,
                          struct emitter_listener listener,
                          const struct emitter_event *event)
{
    const struct scope *scope = emitter->process->scope;

    listener.run(scope->runtime, event, listener.context);
    return !scope->threw && !scope->halted;
}

static bool listens_for(const struct emitter_entry *entry, const char *name)
{
    return entry->removal == 0 && strcmp(entry->name, name) == 0;
}

size_t emitter_count(const struct emitter *emitter, const char *name)
{
    size_t count = 0;

    for (size_t i = 0; i < emitter->count; i++) {
        count += listens_for(&emitter->entries[i], name);
    }
    return count;
}

void emitter_off(struct emitter *emitter, const char *name,
                 struct emitter_listener listener)
{
    /* TODO */
}

bool emitter_emit(struct emitter *emitter, struct emitter_event event)
{
    /* TODO */
    return true;
}
