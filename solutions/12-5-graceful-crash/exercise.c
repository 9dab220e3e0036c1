#include "exercise.h"

/* Why: one listener serves both, since a rejection that nobody listens for
 * becomes an uncaught error. Setting the exit code, rather than exiting, lets
 * the loop run dry by itself. The deadline is unreferenced, so it is a limit on
 * the wait and never the cause of one. The listener stays, and does nothing the
 * second time: without it, another error would cut the other requests short. */

// BEGIN helpers
static void give_up(struct runtime *runtime, void *context)
{
    (void)context;
    process_exit(runtime, EXIT_GAVE_UP);
}

static void wind_down(struct runtime *runtime, void *context)
{
    struct guard *guard = context;

    if (guard->tripped) {
        return;
    }
    guard->tripped = true;
    runtime->process.exit_code = EXIT_WOUND_DOWN;
    guard->stop_accepting.run(runtime, guard->stop_accepting.context);
    if (timeout_start(&runtime->timeouts, &guard->deadline,
                      (struct task){.run = give_up}, guard->grace) < 0) {
        give_up(runtime, NULL);
        return;
    }
    timeout_set_ref(&runtime->timeouts, &guard->deadline, false);
}

// END
void guard_install(struct runtime *runtime, struct guard *guard)
{
    // BEGIN install
    process_on(runtime, ON_UNCAUGHT_EXCEPTION,
               (struct task){wind_down, guard, "wind down"});
    // END
}
