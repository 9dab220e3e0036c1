#include "exercise.h"

void agenda_add(struct agenda *agenda, struct alarm *alarm)
{
    struct alarm *before = NULL;
    struct alarm *after = agenda->first;

    while (after != NULL && after->due < alarm->due) {
        before = after;
        after = after->next;
    }
    alarm->next = after;
    if (before == NULL) {
        agenda->first = alarm;
    } else {
        before->next = alarm;
    }
}
