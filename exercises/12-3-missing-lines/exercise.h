#ifndef EXERCISE_H
#define EXERCISE_H

#include "runtime.h"

/** How many lines a logger can save up. */
#define LOGGER_LINES 8

/** Saves up lines, and writes them in batches. */
struct logger {
    struct timeout batches;          /**< Beats every 50 ms. */
    const char *lines[LOGGER_LINES]; /**< Not yet written. */
    size_t count;                    /**< How many of those there are. */
};

/** Sets up a logger, for the rest of the process. Returns 0 or an error. */
int logger_start(struct runtime *runtime, struct logger *logger);

/** Adds a line, which must last until it has been written. */
void logger_add(struct runtime *runtime, struct logger *logger,
                const char *line);

#endif
