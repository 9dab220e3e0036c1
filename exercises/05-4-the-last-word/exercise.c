#include "exercise.h"
#include "demo.h"

int after_microtasks(struct runtime *runtime, struct task *task)
{
    /* TODO: this runs the task too early. */
    return queue_microtask(runtime, *task);
}
