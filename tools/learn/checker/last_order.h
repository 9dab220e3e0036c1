/** @file
 * For the explorer's witnesses, whose JavaScript forces an unlucky order with
 * stalls. A twin leaves those out, and has the explorer supply the bad luck.
 */
#ifndef LOOPBOOK_LAST_ORDER_H
#define LOOPBOOK_LAST_ORDER_H

#include "explore.h"
#include "sample.h"

#include <string.h>

/** The program of print_last_order(). */
static inline int run_task(struct runtime *runtime, void *task)
{
    return runtime_run(runtime, *(struct task *)task);
}

/** Explores a script, and prints the order that needs the most bad luck. */
static inline void print_last_order(struct runtime *runtime, struct task task)
{
    struct explorer explorer;

    explorer_init(&explorer,
                  (struct program){.run = run_task, .context = &task});
    explorer.first_print = 0;
    explorer.most_schedules = 200;
    MUST(explorer_run(&explorer));
    char *output = explorer_order(&explorer, explorer.orders.count - 1)->output;

    for (char *line = strtok(output, "\n"); line; line = strtok(NULL, "\n")) {
        console_log(runtime, "%s", line);
    }
    explorer_destroy(&explorer);
}

#endif
