#include "exercise.h"

/* Why: the hardware sees a store, not whether it changed anything. Testing the
 * bit first turns nearly all the stores into loads, which leave a shared page
 * shared. It is the stop flag's trick, but here it runs for every object and
 * saves copying whole pages, so it is well worth having. */

void unmark_all(unsigned char *flags, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        // BEGIN clear
        if (flags[i] & MARKED) {
            flags[i] &= ~MARKED;
        }
        // END
    }
}
