/** @file
 * What Node makes of the delay given to `setTimeout`.
 */
#ifndef LOOPBOOK_DELAY_H
#define LOOPBOOK_DELAY_H

#include <stdint.h>

/** Drops the fraction. Anything outside 1 to 2147483647, NaN too, becomes 1. */
static inline uint32_t effective_delay(double delay)
{
    return delay >= 1 && delay <= INT32_MAX ? (uint32_t)delay : 1;
}

#endif
