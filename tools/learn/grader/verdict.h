/** @file
 * The result of grading, as the learner reads it.
 */
#ifndef LOOPBOOK_LEARN_VERDICT_H
#define LOOPBOOK_LEARN_VERDICT_H

#include "text.h"

#include <stdbool.h>

/** Start with all zeros, which is a failure. End with verdict_free(). */
struct verdict {
    bool passed;         /**< Whether all is well. */
    bool inconclusive;   /**< The grader failed, not the learner. */
    bool showed_example; /**< A scenario matched expected.txt. */
    struct text summary; /**< A few words for the headline. */
    struct text body;    /**< Labelled lines, laid out for 80 columns. */
    struct text words;   /**< The same content, unwrapped, for searching. */
};

/** Adds a labelled paragraph, wrapped. */
void verdict_say(struct verdict *verdict, const char *label, const char *text);

/** Adds labelled lines as they are, up to `most` of them. */
void verdict_quote(struct verdict *verdict, const char *label,
                   const char *lines, int most);

/** Adds one line of text with a caret under the byte at `offset`. */
void verdict_point(struct verdict *verdict, const char *label, const char *text,
                   size_t offset);

/** Adds two texts, with a caret where they part. */
void verdict_compare(struct verdict *verdict, const char *expected,
                     const char *got);

/** Frees a verdict. */
void verdict_free(struct verdict *verdict);

#endif
