/*
 * Reaping: collecting the status of children that have ended.
 */
#include "child_parts.h"

#include <errno.h>
#include <sys/wait.h>

void children_reap(struct children *children)
{
    /* TODO */
}
