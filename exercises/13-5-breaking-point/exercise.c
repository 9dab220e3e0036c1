#include "exercise.h"

#include <errno.h>

/* TODO: write a function that tries one budget. */

int breaking_point(struct program program, int limit, size_t most_schedules)
{
    /* TODO: find the smallest budget that gives a second order. */
    return UNBROKEN;
}
