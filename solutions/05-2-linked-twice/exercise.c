#include "exercise.h"

/* Why: linking a microtask that is already queued overwrites its `next`, and
 * cuts off everything behind it. The flag says whether the link is in use. It
 * is cleared before drawing, because the queue has let go of the link by then,
 * and a change made while drawing must not be mistaken for one already seen. */

static void redraw(struct runtime *runtime, void *context)
{
    struct view *view = context;

    // BEGIN redraw
    view->queued = false;
    view->draw(runtime, view);
    // END
}

void view_changed(struct runtime *runtime, struct view *view)
{
    // BEGIN guard
    if (view->queued) {
        return;
    }
    view->queued = true;
    // END
    view->redraw.task = (struct task){redraw, view, "redraw"};
    microtasks_link(&runtime->microtasks, &view->redraw);
}
