#include "exercise.h"

int next_turn_delay(struct loop *loop)
{
    /* TODO */
    return -1;
}
