#include "exercise.h"

void guard_install(struct runtime *runtime, struct guard *guard)
{
    /* TODO: listen for errors, and wind the process down after the first. */
    (void)runtime;
    (void)guard;
}
