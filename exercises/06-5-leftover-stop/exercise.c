#include "exercise.h"

void latch_open(struct loop *loop, struct latch *latch)
{
    latch->open = true;
    loop_stop(loop);
}

int latch_wait(struct loop *loop, struct latch *latch)
{
    if (latch->open) {
        return 0;
    }
    int result = loop_run(loop);
    return result < 0 ? result : 0;
}
