#include "exercise.h"

size_t count_due(const struct heap *heap, uint64_t now)
{
    /* TODO: count the due entries among heap->entries. A helper may help. */
    return 0;
}
