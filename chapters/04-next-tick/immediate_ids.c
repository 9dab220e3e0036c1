/*
 * What a program can do with the id of a waiting immediate. Ids are handed out
 * in order and never reused, so an id that has had its turn finds nothing.
 * Nothing ever leaves the middle of the ring: a cleared immediate keeps its
 * place, and loses its function.
 */
#include "immediates_parts.h"

#include "queue_names.h"

/** Ids count up along the queue, so finding one is a subtraction. */
static struct immediate *find(const struct immediates *immediates, int64_t id)
{
    uint64_t position = (uint64_t)id - (uint64_t)immediates->oldest_id;

    if (position >= immediates->queue.count) {
        return NULL; /* An id from the past has wrapped round to be huge. */
    }
    struct immediate *immediate = ring_at(&immediates->queue, position);

    return immediate->task.run != NULL ? immediate : NULL;
}

void immediate_set_ref(struct immediates *immediates, int64_t id,
                       bool referenced)
{
    struct immediate *immediate = find(immediates, id);

    if (immediate != NULL) {
        immediates->referenced -= immediate->referenced;
        immediate->referenced = referenced;
        immediates->referenced += immediate->referenced;
        immediates_update_keep_awake(immediates);
    }
}

bool immediate_has_ref(const struct immediates *immediates, int64_t id)
{
    const struct immediate *immediate = find(immediates, id);

    return immediate != NULL && immediate->referenced;
}

void immediate_clear(struct immediates *immediates, int64_t id)
{
    struct immediate *immediate = find(immediates, id);

    if (immediate != NULL) {
        trace_task(immediates->scope, TRACE_REMOVE, QUEUE_IMMEDIATES,
                   immediate->task);
        immediate_set_ref(immediates, id, false);
        scope_unbind(immediates->scope, immediate->task);
        immediate->task.run = NULL;
    }
}
