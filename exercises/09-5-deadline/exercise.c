#include "exercise.h"

/* TODO: a struct for one deadline, and its callbacks. */

struct promise *with_deadline(struct runtime *runtime, struct promise *promise,
                              double ms)
{
    /* TODO: give it a limit. */
    return promise;
}
