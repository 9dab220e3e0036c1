#include "exercise.h"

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
        done.run(runtime, done.context);
        return 0;
    }
    settings->done = done;
    return set_timeout(runtime, (struct task){on_loaded, settings, "load"}, 50);
}
