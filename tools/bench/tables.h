/** @file
 * Prints comparisons: as Markdown tables, or as tab-separated rows.
 */
#ifndef LOOPBOOK_BENCH_TABLES_H
#define LOOPBOOK_BENCH_TABLES_H

#include "compare.h"

/** Prints a row for each peer: workload, peer, its time divided by ours. */
void print_tsv_rows(const struct comparison *comparison);

/** Prints the head of the table of ratios. */
void print_ratio_head(void);

/** Prints a row of that table for each peer. */
void print_ratio_rows(const struct comparison *comparison);

/** Prints the head of the table of two sizes. */
void print_scale_head(size_t small, size_t large);

/** Prints a row of that table for each side. */
void print_scale_rows(const struct comparison *small,
                      const struct comparison *large);

#endif
