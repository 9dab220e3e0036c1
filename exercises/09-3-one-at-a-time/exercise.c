#include "exercise.h"

struct promise *line_join(struct promises *promises, struct line *line,
                          struct handler job)
{
    /* TODO: make the job wait for its turn. */
    return promise_then(promise_resolved(promises, UNDEFINED), job);
}

void line_leave(struct line *line)
{
    /* TODO: let go of whatever the line holds. */
}
