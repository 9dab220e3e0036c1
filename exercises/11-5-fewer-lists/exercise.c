#include "exercise.h"

uint32_t coarse_delay(uint32_t delay)
{
    /* TODO: round the delay, so that it shares a list with its neighbours. */
    return delay;
}
