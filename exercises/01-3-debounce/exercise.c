#include "exercise.h"

/* TODO: write a callback for the timer. */

void debouncer_init(struct debouncer *debouncer, uint64_t quiet,
                    debounced *action, void *context)
{
    *debouncer = (struct debouncer){
        .quiet = quiet, .action = action, .context = context};
    /* TODO: set up debouncer->timer. */
}

int debouncer_poke(struct loop *loop, struct debouncer *debouncer)
{
    /* TODO: make the action run debouncer->quiet ms from now. */
    return 0;
}
