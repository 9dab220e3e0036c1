#ifndef EXERCISE_H
#define EXERCISE_H

#include "runtime.h"

/** Something on a screen. Set the first member and leave the rest zero. */
struct view {
    /** Draws it. This may change the view again. */
    void (*draw)(struct runtime *runtime, struct view *view);
    struct microtask redraw; /**< Lent to the microtask queue. */
    bool queued;             /**< Yours to use. */
};

/** Sees to it that the view is drawn before the loop goes on. */
void view_changed(struct runtime *runtime, struct view *view);

#endif
