#include "exercise.h"

#include <limits.h>

int timeout_until(uint64_t now, uint64_t deadline)
{
    /* TODO: work out the timeout. The largest int is INT_MAX. */
    return 0;
}
