/*
 * Reference counting. An object is freed when its count reaches zero, and it
 * begins with a count of one: a loan to the callback that made it, which the
 * runtime takes back. Every object is also on one of its owner's lists, so
 * that cycles, which counting cannot free, go when the runtime does.
 */
#include "objects.h"

#include "plumbing.h"
#include "scope.h"

#include <stdlib.h>
#include <string.h>

enum {
    BUSY = 1000, /* A program that has made this many will want more. */
    BATCH = 256
};

void objects_init(struct objects *objects)
{
    *objects = (struct objects){0};
    list_init(&objects->on_loan);
    list_init(&objects->on_outer_loan);
    list_init(&objects->kept);
    list_init(&objects->doomed);
}

static struct object *take_first(struct list *list)
{
    struct link *link = list_shift(list);

    return link != NULL ? CONTAINER_OF(link, struct object, link) : NULL;
}

/** Whether the innermost running callback is the loop's own, and no task. */
static bool in_loop_callback(const struct scope *scope)
{
    return scope != NULL && scope->depth == 0 &&
           strcmp(scope->core->phase, "script") != 0;
}

/** Returns the list for what the innermost running callback makes. */
static struct list *current_loans(struct objects *objects)
{
    return in_loop_callback(objects->scope) ? &objects->on_outer_loan
                                            : &objects->on_loan;
}

static void add_spare(struct objects *objects, void *memory)
{
    struct link *spare = memory;

    spare->next = objects->spares;
    objects->spares = spare;
    PLUMBING_POISON(spare, objects->spare_size);
}

/** The first place in a batch is only used to find it again. */
static void add_batch(struct objects *objects)
{
    struct link *batch = malloc(BATCH * objects->spare_size);

    if (batch != NULL) {
        batch->next = objects->batches;
        objects->batches = batch;
        for (size_t i = BATCH - 1; i > 0; i--) {
            add_spare(objects, (char *)batch + i * objects->spare_size);
        }
    }
}

/** Returns NULL if memory has run out. */
static void *take_spare(struct objects *objects)
{
    if (objects->spares == NULL) {
        add_batch(objects);
    }
    struct link *spare = objects->spares;

    if (spare != NULL) {
        PLUMBING_UNPOISON(spare, objects->spare_size);
        objects->spares = spare->next;
    }
    return spare;
}

void *object_new(struct objects *objects, size_t size,
                 void (*finalize)(struct object *object))
{
    bool from_spares = size == objects->spare_size && ++objects->made > BUSY;
    struct object *object = from_spares ? take_spare(objects) : malloc(size);

    if (object != NULL) {
        *object = (struct object){.owner = objects,
                                  .references = 1,
                                  .from_spares = from_spares,
                                  .finalize = finalize};
        memset(object + 1, 0, size - sizeof *object);
        list_append(current_loans(objects), &object->link);
    }
    return object;
}

static void free_object(struct objects *objects, struct object *object)
{
    if (object->from_spares) {
        add_spare(objects, object);
    } else {
        free(object);
    }
}

static void run_finalizer(struct object *object)
{
    if (object->finalize != NULL) {
        object->finalize(object);
    }
}

/*
 * Freeing one object may release the next, a million times over. So those that
 * a finalizer lets go only join a list, and the stack stays flat.
 */
static void dispose(struct objects *objects, struct object *object)
{
    if (objects->freeing) {
        list_append(&objects->doomed, &object->link);
        return;
    }
    objects->freeing = true;
    do {
        run_finalizer(object);
        free_object(objects, object);
    } while ((object = take_first(&objects->doomed)) != NULL);
    objects->freeing = false;
}

void object_release(struct object *object)
{
    if (object != NULL && --object->references == 0) {
        link_remove(&object->link);
        dispose(object->owner, object);
    }
}

static void end_loans(struct objects *objects, struct list *loans)
{
    struct object *object;

    while ((object = take_first(loans)) != NULL) {
        if (--object->references == 0) {
            dispose(objects, object);
        } else {
            list_append(&objects->kept, &object->link);
        }
    }
}

void objects_end_loans(struct objects *objects)
{
    end_loans(objects, &objects->on_loan);
}

void objects_end_outer_loans(struct objects *objects)
{
    if (objects->scope->depth == 0) { /* Or a task is still under it. */
        end_loans(objects, &objects->on_outer_loan);
    }
}

void objects_destroy(struct objects *objects)
{
    struct link *end = &objects->kept.head;
    struct object *object;

    end_loans(objects, &objects->on_loan);
    end_loans(objects, &objects->on_outer_loan);
    /* With a spare reference each, none is freed while others look at it. */
    for (struct link *link = end->next; link != end; link = link->next) {
        object_keep(CONTAINER_OF(link, struct object, link));
    }
    for (struct link *link = end->next; link != end; link = link->next) {
        run_finalizer(CONTAINER_OF(link, struct object, link));
    }
    while ((object = take_first(&objects->kept)) != NULL) {
        free_object(objects, object);
    }
    while (objects->batches != NULL) {
        struct link *batch = objects->batches;

        objects->batches = batch->next;
        free(batch);
    }
    objects->spares = NULL;
}
