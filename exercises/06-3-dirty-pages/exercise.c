#include "exercise.h"

void unmark_all(unsigned char *flags, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        flags[i] &= ~MARKED; /* ~ flips every bit, so this keeps the others. */
    }
}
