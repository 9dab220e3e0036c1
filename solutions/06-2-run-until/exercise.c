#include "exercise.h"

/* Why: RUN_ONCE hands control back after each turn, and sleeps if there is
 * nothing to do; RUN_NOWAIT would spin. A dead loop returns at once, so without
 * the test of `alive` we would spin on that instead. The flag has the final
 * say, because the turn that ends the loop's work may be the one that sets it.
 */

int run_until(struct loop *loop, const bool *done)
{
    // BEGIN until
    int alive = 1;

    while (!*done && alive > 0) {
        alive = loop_run_mode(loop, RUN_ONCE);
    }
    return alive < 0 ? alive : *done;
    // END
}
