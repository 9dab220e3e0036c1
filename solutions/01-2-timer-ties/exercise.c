#include "exercise.h"

/* Why: a newcomer is the latest arrival, so it belongs behind every alarm with
 * the same deadline. With `<` the walk stops in front of the first equal one;
 * with `<=` it passes them all. A list remembers arrival order by position. A
 * heap shuffles its entries, which is why ours needs sequence numbers. */

void agenda_add(struct agenda *agenda, struct alarm *alarm)
{
    struct alarm *before = NULL;
    struct alarm *after = agenda->first;

    // BEGIN walk
    while (after != NULL && after->due <= alarm->due) {
        before = after;
        after = after->next;
    }
    // END
    alarm->next = after;
    if (before == NULL) {
        agenda->first = alarm;
    } else {
        before->next = alarm;
    }
}
