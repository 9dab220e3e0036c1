#include "sample.h"

static void throw_again(struct runtime *runtime, void *label)
{
    print_label(runtime, label);
    throw_error(runtime, runtime->process.event->error);
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    process_on(runtime, ON_EXIT, say("exit"));
    process_on(runtime, ON_UNCAUGHT_EXCEPTION,
               (struct task){throw_again, "listener", "listener"});
    throw_error(runtime, error_value("Error: boom"));
}
