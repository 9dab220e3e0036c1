#include "exercise.h"

/* Why: an error that is a share of the delay calls for steps that grow with it.
 * With a power of two as the step, each doubling of the delay has only 16
 * results, so 100 s needs about 220 lists and the whole range fewer than 450.
 * Rounding goes up, because late is allowed and early is not. The cap matters:
 * one more than INT32_MAX would turn 25 days into 1 ms. */

uint32_t coarse_delay(uint32_t delay)
{
    // BEGIN round
    uint32_t step = 1;

    while (step * 2 <= delay / 16) {
        step *= 2;
    }
    uint32_t rounded = (delay + step - 1) / step * step;

    // END
    // BEGIN result
    return rounded > INT32_MAX ? INT32_MAX : rounded;
    // END
}
