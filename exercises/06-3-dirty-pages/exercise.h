#ifndef EXERCISE_H
#define EXERCISE_H

#include <stddef.h>

/** The bits of an object's flags. */
enum {
    MARKED = 1, /**< The collector has visited it. */
    PINNED = 2, /**< It must not move. */
    FROZEN = 4  /**< It must not change. */
};

/** Clears MARKED in each of `count` objects' flags. */
void unmark_all(unsigned char *flags, size_t count);

#endif
