#include "exercise.h"

#include <limits.h>

/* Why: division rounds down. With 0.4 ms to go, that gives a timeout of 0: poll
 * returns at once, no timer is due, and the loop spins until one is. So we
 * round up. Adding NS_PER_MS - 1 first is the usual way, but that sum can wrap
 * round; subtracting 1 from a number known to be positive cannot.
 *
 * The comparison comes before the subtraction because the numbers are unsigned.
 * The clamp matters because too large a number may turn negative as an int, and
 * to poll a negative timeout means for ever. Waking after INT_MAX ms is
 * harmless: the loop finds nothing due, and waits again. */

int timeout_until(uint64_t now, uint64_t deadline)
{
    // BEGIN timeout
    if (deadline == NO_DEADLINE) {
        return -1;
    }
    if (deadline <= now) {
        return 0;
    }
    uint64_t ms = (deadline - now - 1) / NS_PER_MS + 1;

    return ms > INT_MAX ? INT_MAX : (int)ms;
    // END
}
