/** @file
 * Says where a guess at a program first goes wrong, and why.
 */
#ifndef LOOPBOOK_PRACTICE_MISTAKE_H
#define LOOPBOOK_PRACTICE_MISTAKE_H

#include "explain.h"
#include "mark.h"

/** How much of a run's output a guess may be about. */
enum extent {
    STANDARD_OUTPUT,
    WITH_ERRORS,
    WITH_CRASH,
    WITH_CRASH_LINE /**< As the player shows it. */
};

/** Returns that much of it. It lasts as long as the page. */
const char *output_of(struct page *page, const struct run *run,
                      enum extent extent);

/**
 * Explains the line that was missed, and the one that was put in its place.
 * From then on, the mark's `line` counts the lines of both streams.
 */
const char *tell_mistake(struct page *page, struct survey *survey,
                         enum extent extent, struct mark *mark);

#endif
