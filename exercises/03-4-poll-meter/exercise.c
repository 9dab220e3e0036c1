#include "exercise.h"

int meter_start(struct loop *loop, struct meter *meter)
{
    /* TODO: time every poll phase. Write the callbacks above. */
    (void)loop;
    (void)meter;
    return 0;
}
