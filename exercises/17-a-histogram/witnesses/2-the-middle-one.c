#include "histogram.h"
#include "sample.h"

void script(struct runtime *runtime, void *context)
{
    struct histogram gaps = {0};

    (void)context;
    histogram_record(&gaps, 9);
    histogram_record(&gaps, 3);
    histogram_record(&gaps, 6);
    console_log(runtime, "%d %d %d", (int)gaps.min,
                (int)histogram_percentile(&gaps, 50), (int)gaps.max);
}
