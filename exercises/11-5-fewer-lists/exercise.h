#ifndef EXERCISE_H
#define EXERCISE_H

#include <stdint.h>

/** Returns the delay to give `setTimeout` in place of `delay`. */
uint32_t coarse_delay(uint32_t delay);

#endif
