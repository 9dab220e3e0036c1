#include "exercise.h"

/* TODO: a callback for the timer. */

int request_frame(struct animation *animation, struct task task)
{
    if (task.run == NULL || animation->count == MOST_CALLBACKS) {
        return -EINVAL;
    }
    /* TODO: make the task run in the next frame. */
    return 0;
}
