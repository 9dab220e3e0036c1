#ifndef EXERCISE_H
#define EXERCISE_H

#include "loop.h"

/** The ms until the loop needs a turn: 0 for now, or -1 for never. */
int next_turn_delay(struct loop *loop);

#endif
