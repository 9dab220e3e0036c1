#include "exercise.h"

#include <errno.h>

/* Why: a larger budget allows every schedule that a smaller one does. So the
 * budgets that are safe all come before those that are not, and a binary search
 * finds the boundary in ten tries. The range runs to `limit + 1`, which stands
 * for "none" and is never itself tried.
 *
 * A cap cuts only one way. Two orders found are two orders, but one order found
 * in an unfinished search is no proof that there is no other. */

// BEGIN helper
/** Returns 1 if there is a second order, 0 if not, or an error. */
static int breaks(struct program program, int budget, size_t most_schedules)
{
    struct explorer explorer;

    explorer_init(&explorer, program);
    explorer.stall_budget = (unsigned)budget;
    explorer.first_print = 0;
    explorer.most_schedules = most_schedules;

    int result = explorer_run(&explorer);

    if (result == 0 && explorer.orders.count > 1) {
        result = 1;
    } else if (result == 0 && explorer.capped) {
        result = -E2BIG;
    }
    explorer_destroy(&explorer);
    return result;
}
// END

int breaking_point(struct program program, int limit, size_t most_schedules)
{
    // BEGIN search
    int low = 0;
    int high = limit + 1;

    while (low < high) {
        int middle = low + (high - low) / 2;
        int result = breaks(program, middle, most_schedules);

        if (result < 0) {
            return result;
        }
        if (result == 1) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low > limit ? UNBROKEN : low;
    // END
}
