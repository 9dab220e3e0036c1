#ifndef EXERCISE_H
#define EXERCISE_H

#include "runtime.h"

/** The exit codes of a guarded process that has had an error. */
enum guard_exit_code {
    EXIT_WOUND_DOWN = 70, /**< Its remaining work was done in time. */
    EXIT_GAVE_UP = 71     /**< It was not. */
};

/** The caller sets the first two members. The rest are yours, and start as 0.
 */
struct guard {
    struct task stop_accepting; /**< Makes the server take no new work. */
    uint32_t grace;             /**< How many ms the old work may take. */
    struct timeout deadline;    /**< For the end of the grace. */
    bool tripped;               /**< Whether there has been an error. */
};

/** Guards the process from now on. `guard` lasts as long as the runtime. */
void guard_install(struct runtime *runtime, struct guard *guard);

#endif
