#include "exercise.h"

static void redraw(struct runtime *runtime, void *context)
{
    struct view *view = context;

    view->draw(runtime, view);
}

void view_changed(struct runtime *runtime, struct view *view)
{
    view->redraw.task = (struct task){redraw, view, "redraw"};
    microtasks_link(&runtime->microtasks, &view->redraw);
}
