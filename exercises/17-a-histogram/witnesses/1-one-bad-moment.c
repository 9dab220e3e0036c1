#include "histogram.h"
#include "sample.h"

void script(struct runtime *runtime, void *context)
{
    struct histogram gaps = {0};

    (void)context;
    for (int i = 0; i < 100; i++) {
        histogram_record(&gaps, i == 40 ? 1000 : 10);
    }
    console_log(runtime, "%d", (int)histogram_percentile(&gaps, 50));
    console_log(runtime, "%d", (int)histogram_percentile(&gaps, 99));
    console_log(runtime, "%d", (int)histogram_percentile(&gaps, 100));
}
