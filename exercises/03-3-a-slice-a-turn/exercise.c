#include "exercise.h"

int chore_start(struct loop *loop, struct chore *chore)
{
    /* TODO: have chore->slice called once a turn, until it returns false. */
    (void)loop;
    (void)chore;
    return 0;
}
