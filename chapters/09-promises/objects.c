#include "objects.h"

#include "core.h"

#include <stdlib.h>

void objects_init(struct objects *objects)
{
    list_init(&objects->on_loan);
    list_init(&objects->kept);
    list_init(&objects->doomed);
    objects->freeing = false;
}

static struct object *take_first(struct list *list)
{
    struct link *link = list_shift(list);

    return link != NULL ? CONTAINER_OF(link, struct object, link) : NULL;
}

void *object_new(struct objects *objects, size_t size,
                 void (*finalize)(struct object *object))
{
    struct object *object = calloc(1, size);

    if (object != NULL) {
        object->owner = objects;
        object->references = 1;
        object->finalize = finalize;
        list_append(&objects->on_loan, &object->link);
    }
    return object;
}

static void run_finalizer(struct object *object)
{
    if (object->finalize != NULL) {
        object->finalize(object);
    }
}

/*
 * Freeing one object may release the next, a million times over. So releases
 * made by a finalizer only join the list, and the stack stays flat.
 */
static void free_doomed(struct objects *objects)
{
    struct object *object;

    objects->freeing = true;
    while ((object = take_first(&objects->doomed)) != NULL) {
        run_finalizer(object);
        free(object);
    }
    objects->freeing = false;
}

void object_release(struct object *object)
{
    if (object == NULL || --object->references > 0) {
        return;
    }
    struct objects *objects = object->owner;

    link_remove(&object->link);
    list_append(&objects->doomed, &object->link);
    if (!objects->freeing) {
        free_doomed(objects);
    }
}

void objects_end_loans(struct objects *objects)
{
    struct object *object;

    while ((object = take_first(&objects->on_loan)) != NULL) {
        list_append(&objects->kept, &object->link);
        object_release(object);
    }
}

void objects_destroy(struct objects *objects)
{
    struct link *end = &objects->kept.head;
    struct object *object;

    objects_end_loans(objects);
    /* With a spare reference each, none is freed while others look at it. */
    for (struct link *link = end->next; link != end; link = link->next) {
        object_keep(CONTAINER_OF(link, struct object, link));
    }
    for (struct link *link = end->next; link != end; link = link->next) {
        run_finalizer(CONTAINER_OF(link, struct object, link));
    }
    while ((object = take_first(&objects->kept)) != NULL) {
        free(object);
    }
}
