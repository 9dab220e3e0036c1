/*
 * An async function is a state machine. Its variables and its place are in an
 * allocated frame.
 */
#include "async.h"

#include "promise_parts.h"

#include <string.h>

/** One allocation holds the frame and, suitably aligned, its locals. */
struct frame_with_locals {
    struct frame frame;
    max_align_t locals[];
};

struct outcome await(struct frame *frame, int step, struct value value)
{
    /* TODO */
    return returns(UNDEFINED);
}

static void finalize(struct object *object)
{
    struct frame *frame = (struct frame *)object;

    if (frame->function->finalize != NULL) {
        frame->function->finalize(frame->locals);
    }
    promise_release(frame->result);
}

/** Returns a frame on loan, with zeroed locals and a new promise; or NULL. */
static struct frame *new_frame(struct promises *promises,
                               const struct async_function *function)
{
    struct promise *result = promise_new(promises);
    size_t size = sizeof(struct frame_with_locals) + function->locals_size;
    struct frame_with_locals *block =
        result != NULL ? object_new(&promises->objects, size, finalize) : NULL;

    if (block == NULL) {
        return NULL;
    }
    block->frame.function = function;
    block->frame.result = promise_keep(result);
    block->frame.locals = block->locals;
    return &block->frame;
}

static struct runtime *runtime_of(const struct promises *promises)
{
    return promises->microtasks->scope->runtime;
}

struct promise *async_call(struct promises *promises,
                           const struct async_function *function,
                           const void *arguments)
{
    /* TODO */
    return NULL;
}
