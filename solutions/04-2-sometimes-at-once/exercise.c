#include "exercise.h"

/* Why: a tick runs when the current callback has returned, and before the loop
 * goes on. That is late enough for the caller to finish, and no later. An
 * immediate or a timeout would let other work in first. This is the job that
 * process.nextTick was made for, and Node's own modules use it so. */

static void on_loaded(struct runtime *runtime, void *context)
{
    struct settings *settings = context;

    settings->remembered = true;
    settings->done.run(runtime, settings->done.context);
}

int fetch_settings(struct runtime *runtime, struct settings *settings,
                   struct task done)
{
    if (settings->remembered) {
        // BEGIN remembered
        return next_tick(runtime, done);
        // END
    }
    settings->done = done;
    return set_timeout(runtime, (struct task){on_loaded, settings, "load"}, 50);
}
