#include "checker.h"
#include "histogram.h"

#include <inttypes.h>
#include <stdio.h>

static void example(void)
{
    struct histogram histogram = {0};

    for (int i = 0; i < 100; i++) {
        histogram_record(&histogram, i == 40 ? 1000 : 10);
    }
    note("count %d, min %d, p50 %d, p99 %d, p100 %d, max %d",
         (int)histogram.count, (int)histogram.min,
         (int)histogram_percentile(&histogram, 50),
         (int)histogram_percentile(&histogram, 99),
         (int)histogram_percentile(&histogram, 100), (int)histogram.max);
    expect_example();
}

static void expect_percentile(const struct histogram *histogram, double percent,
                              uint64_t exact)
{
    uint64_t answer = histogram_percentile(histogram, percent);
    uint64_t room = histogram->max - exact;
    uint64_t most = exact + (exact / 16 < room ? exact / 16 : room);
    char wanted[100];
    char got[100];

    snprintf(wanted, sizeof wanted,
             "percentile %g: from %" PRIu64 " to %" PRIu64, percent, exact,
             most);
    snprintf(got, sizeof got, "percentile %g: %" PRIu64, percent, answer);
    expect(answer >= exact && answer <= most, wanted, got);
}

static void totals(void)
{
    struct histogram histogram = {0};

    expect_percentile(&histogram, 0, 0);
    expect_percentile(&histogram, 99, 0);
    histogram_record(&histogram, 7);
    histogram_record(&histogram, 5);
    expect_number("min", (int64_t)histogram.min, 5);
    histogram_record(&histogram, 0);
    histogram_record(&histogram, 1001);
    histogram_record(&histogram, 3);
    expect_number("min", (int64_t)histogram.min, 0);
    expect_number("max", (int64_t)histogram.max, 1001);
    expect_number("sum", (int64_t)histogram.sum, 1016);
}

static void ranks(void)
{
    struct histogram histogram = {0};

    for (uint64_t value = 12; value > 2; value--) {
        histogram_record(&histogram, value);
    }
    expect_percentile(&histogram, 0, 3);
    for (int percent = 1; percent <= 100; percent++) {
        expect_percentile(&histogram, percent,
                          2 + (uint64_t)(percent + 9) / 10);
    }
    expect_percentile(&histogram, 50.5, 8);
}

static void borders(void)
{
    for (int percent = 1; percent < 100; percent++) {
        struct histogram histogram = {0};

        for (int i = 0; i < 100; i++) {
            histogram_record(&histogram, i < percent ? 1 : 1000);
        }
        expect_percentile(&histogram, percent, 1);
    }
}

static void try_value(uint64_t value)
{
    struct histogram histogram = {0};

    histogram_record(&histogram, value);
    expect_percentile(&histogram, 50, value);
    histogram_record(&histogram, UINT64_MAX);
    expect_percentile(&histogram, 50, value);
    expect_percentile(&histogram, 51, UINT64_MAX);
}

static void ordinary_values(void)
{
    struct histogram histogram = {0};

    for (uint64_t value = 1; value <= 10000; value++) {
        histogram_record(&histogram, value);
    }
    for (int percent = 1; percent <= 100; percent++) {
        expect_percentile(&histogram, percent, (uint64_t)percent * 100);
    }
}

static void every_size(void)
{
    for (uint64_t value = 0; value < 100; value++) {
        try_value(value);
    }
    for (int power = 6; power < 64; power++) {
        uint64_t base = (uint64_t)1 << power;

        try_value(base - 1);
        try_value(base);
        try_value(base + base / 32 * random_below(32));
    }
}

const struct scenario scenarios[] = {
    {example, "a rare large value moves only the top percentile",
     "record 10, ninety-nine times, and 1000 once"},
    {totals, "the totals are exact, and an empty histogram gives 0",
     "ask when it is empty; then record 7, 5, 0, 1001 and 3"},
    {ranks, "a percentile is the least value that enough are at or below",
     "record 3 to 12, and ask for every percentile"},
    {borders, "just enough is enough; beware that 7 / 100.0 * 100 is over 7",
     "of 100 values, n are 1 and the rest 1000; ask for percentile n"},
    {ordinary_values,
     "an answer is never too low, and at most a sixteenth too high",
     "record 1 to 10,000"},
    {every_size, "that holds for values of every size",
     "record one value, and then the greatest of all; do so round each power "
     "of two"},
    {0}};
