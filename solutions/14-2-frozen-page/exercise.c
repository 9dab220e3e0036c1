#include "exercise.h"

/* Why: a checkpoint runs newcomers too, so a chain of microtasks is one long
 * task as far as the page can tell. Only a task gives the loop a chance to
 * choose. A timeout is a task, but from the seventh on the clamp adds 4 ms to
 * every slice. A message is never clamped, and unlike input it does not push
 * in front of other work. */

int continue_later(struct browser *browser, struct task task)
{
    // BEGIN later
    struct web_event message = {task.name, &task, 1};

    return web_event_queue(&browser->queues, SOURCE_MESSAGE, message);
    // END
}
