/*
 * A histogram that runs for months cannot keep every value, so it counts them
 * in buckets.
 */
#include "histogram.h"

#include <stddef.h>

void histogram_record(struct histogram *histogram, uint64_t value)
{
    /* TODO */
}

uint64_t histogram_percentile(const struct histogram *histogram, double percent)
{
    /* TODO */
    return 0;
}
