#include "exercise.h"

/* Why: a frame is much like an event whose listeners are used once. Queuing it
 * as one gives a single task, a checkpoint after each callback, and a copy of
 * the row, so a callback that asks again waits for the next frame, as an
 * immediate waits for the next turn.
 *
 * The delay comes from the clock, not from the last frame. So frames keep in
 * step with the screen, where a chain of 16 ms timeouts would drift. */

// BEGIN due
static void on_frame(struct loop *loop, struct timer *timer)
{
    struct animation *animation = timer->context;
    struct browser *browser = animation->browser;
    struct web_event frame = {"frame", animation->waiting, animation->count};

    (void)loop;
    if (web_event_queue(&browser->queues, SOURCE_PAGE, frame) == 0) {
        animation->count = 0;
    } else {
        /* Drop this frame. The timer's slot is free, so this cannot fail. */
        (void)timer_start(&browser->timers, timer, FRAME_MS);
    }
}
// END

int request_frame(struct animation *animation, struct task task)
{
    if (task.run == NULL || animation->count == MOST_CALLBACKS) {
        return -EINVAL;
    }
    // BEGIN request
    if (animation->count == 0) {
        struct browser *browser = animation->browser;
        uint64_t now = core_update_time(&browser->core, READ_FOR_TIMEOUT);

        animation->timer =
            (struct timer){.callback = on_frame, .context = animation};
        int error = timer_start(&browser->timers, &animation->timer,
                                FRAME_MS - now % FRAME_MS);

        if (error < 0) {
            return error;
        }
    }
    animation->waiting[animation->count++] = task;
    return 0;
    // END
}
