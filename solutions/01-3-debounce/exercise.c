#include "exercise.h"

/* Why: a closure is a function plus the variables it remembers. In C the two
 * travel separately: the timer's callback is the function, and its context
 * points back at the debouncer, which holds the variables. A global would work
 * only until there were two debouncers.
 *
 * Starting an active timer moves its deadline, so no "clear" is needed. */

// BEGIN callback
static void gone_quiet(struct loop *loop, struct timer *timer)
{
    struct debouncer *debouncer = timer->context;

    debouncer->action(loop, debouncer->context);
}
// END

void debouncer_init(struct debouncer *debouncer, uint64_t quiet,
                    debounced *action, void *context)
{
    *debouncer = (struct debouncer){
        .quiet = quiet, .action = action, .context = context};
    // BEGIN init
    debouncer->timer.callback = gone_quiet;
    debouncer->timer.context = debouncer;
    // END
}

int debouncer_poke(struct loop *loop, struct debouncer *debouncer)
{
    // BEGIN poke
    return timer_start(&loop->timers, &debouncer->timer, debouncer->quiet);
    // END
}
