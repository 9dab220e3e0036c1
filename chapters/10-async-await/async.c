#include "async.h"

#include <string.h>

/* One allocation holds the frame and, suitably aligned, its locals. */
struct frame_with_locals {
    struct frame frame;
    max_align_t locals[];
};

static void finalize(struct object *object)
{
    struct frame *frame = (struct frame *)object;

    if (frame->function->finalize != NULL) {
        frame->function->finalize(frame->locals);
    }
    promise_release(frame->result);
}

static struct outcome resume(struct runtime *runtime, struct frame *frame,
                             struct outcome awaited)
{
    frame->suspended = false;
    struct outcome outcome = frame->function->body(runtime, frame, awaited);

    if (!frame->suspended) {
        resolver_use((struct resolver){frame->result, 0}, outcome);
    }
    return returns(UNDEFINED);
}

static struct outcome on_value(struct runtime *runtime, struct value value,
                               void *frame)
{
    return resume(runtime, frame, returns(value));
}

static struct outcome on_reason(struct runtime *runtime, struct value reason,
                                void *frame)
{
    return resume(runtime, frame, throws(reason));
}

struct outcome await(struct frame *frame, int step, struct value value)
{
    struct promise *awaited =
        promise_resolved(promises_of(frame->result), value);
    struct reaction reaction = {on_value, on_reason, frame, &frame->object};

    if (promise_react(awaited, reaction, frame->function->name) == NULL) {
        return throws(OUT_OF_MEMORY);
    }
    frame->step = step;
    frame->suspended = true;
    return returns(UNDEFINED);
}

struct promise *async_call(struct promises *promises,
                           const struct async_function *function,
                           const void *arguments)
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
    if (arguments != NULL) {
        memcpy(block->locals, arguments, function->locals_size);
    }
    resume(promises->microtasks->scope->runtime, &block->frame,
           returns(UNDEFINED));
    return result;
}
