#include "exercise.h"

int feed_start(struct runtime *runtime, struct port *port, struct feed *feed)
{
    /* TODO */
    return 0;
}
