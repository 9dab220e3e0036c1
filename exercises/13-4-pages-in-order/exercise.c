#include "exercise.h"

#include "demo.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* TODO: decide what to remember, and write a callback for the reads. */

void print_pages(struct runtime *runtime, const char *const paths[],
                 size_t count)
{
    /* TODO: begin a read of each of the paths. */
}
