#include "exercise.h"

static void flush(struct runtime *runtime, void *context)
{
    struct logger *logger = context;

    for (size_t i = 0; i < logger->count; i++) {
        console_log(runtime, "%s", logger->lines[i]);
    }
    logger->count = 0;
}

static void flush_soon(struct runtime *runtime, void *logger)
{
    (void)next_tick(runtime, (struct task){flush, logger, "flush"});
}

int logger_start(struct runtime *runtime, struct logger *logger)
{
    struct task write_batch = {flush, logger, "flush"};

    *logger = (struct logger){0};
    process_on(runtime, ON_BEFORE_EXIT,
               (struct task){flush_soon, logger, "flush soon"});

    int error =
        interval_start(&runtime->timeouts, &logger->batches, write_batch, 50);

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
