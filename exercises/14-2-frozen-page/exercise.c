#include "exercise.h"

int continue_later(struct browser *browser, struct task task)
{
    return microtasks_add(&browser->microtasks, task);
}
