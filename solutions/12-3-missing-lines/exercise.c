#include "exercise.h"

/* Why: beforeExit comes only when the work runs out, so a crash or a call to
 * process_exit() skips it. The exit event comes in all three cases, but there
 * is no loop after it, and perhaps no drain: the writing must be done on the
 * spot. That is why Node's loggers use synchronous writes at exit. And a
 * background chore should be unreferenced, or it is itself work that never runs
 * out. */

static void flush(struct runtime *runtime, void *context)
{
    struct logger *logger = context;

    for (size_t i = 0; i < logger->count; i++) {
        console_log(runtime, "%s", logger->lines[i]);
    }
    logger->count = 0;
}
// BEGIN helper
// END

int logger_start(struct runtime *runtime, struct logger *logger)
{
    struct task write_batch = {flush, logger, "flush"};

    *logger = (struct logger){0};
    // BEGIN listen
    process_on(runtime, ON_EXIT, write_batch);
    // END

    int error =
        interval_start(&runtime->timeouts, &logger->batches, write_batch, 50);

    // BEGIN unref
    timeout_set_ref(&runtime->timeouts, &logger->batches, false);
    // END
    return error;
}

void logger_add(struct runtime *runtime, struct logger *logger,
                const char *line)
{
    if (logger->count == LOGGER_LINES) {
        flush(runtime, logger);
    }
    logger->lines[logger->count++] = line;
}
