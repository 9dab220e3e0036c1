/** @file
 * What the tool says about a puzzle.
 */
#ifndef EXPLAIN_REPORT_H
#define EXPLAIN_REPORT_H

#include "explore.h"
#include "node/run.h"

#include <stdio.h>

/** Somewhere to write, in lines that fit a terminal. Set only `file`. */
struct page {
    FILE *file;         /**< Where it goes. */
    struct arena arena; /**< For sentences. The owner frees it. */
    unsigned chapters;  /**< One bit for each chapter that was cited. */
    unsigned taught;    /**< One bit for each source that was explained. */
};

/** Returns what printf() would print. It lasts as long as the page. */
#define SAY(page, ...) arena_printf(&(page)->arena, __VA_ARGS__)

/** Writes one of the machine's strings, as UTF-8. */
void write_text(FILE *file, const char *text);

/** Writes `margin`, then a line of text, folded and indented to match. */
void write_folded(struct page *page, const char *margin, const char *text);

/** Returns "(chapter N)", and remembers that it was cited. */
const char *cite(struct page *page, int chapter);

/** Returns why a callback ran when it did. A kind's rule is given once. */
const char *reason_for(struct page *page, const struct moment *moment);

/** Returns a callback as a noun, such as "the timeout from line 3". */
const char *name_callback(struct page *page, const struct cause *cause);

/** Returns why a run was refused: one line, and perhaps some paragraphs. */
const char *tell_refusal(struct page *page, const struct run *run);

/** Writes each line of output, with when it was printed and why. */
void report_run(struct page *page, const struct run *run);

/** Writes whether the order is certain, or what else it can be and why. */
void report_orders(struct page *page, const struct explorer *explorer,
                   bool is_complete);

/** Lists the chapters that were cited. */
void report_reading(struct page *page);

/** Writes each distinct standard output on a line, joined by " | ". */
void list_orders(struct page *page, const struct explorer *explorer);

#endif
