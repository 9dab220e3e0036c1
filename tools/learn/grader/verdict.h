/** @file
 * The result of grading, as the learner reads it.
 */
#ifndef LOOPBOOK_LEARN_VERDICT_H
#define LOOPBOOK_LEARN_VERDICT_H

#include "string_list.h"

#include <stdbool.h>

/** Start with all zeros, which is a failure. End with verdict_free(). */
struct verdict {
    bool passed;       /**< Whether all is well. */
    bool inconclusive; /**< The grader failed, not the learner. */
    int example; /**< Which scenario matched expected.txt, from 1; or 0. */
    bool ran;    /**< It compiled, and the checks began. */
    int checks_passed;   /**< How many scenarios it came through. */
    struct text summary; /**< A few words for the headline. */
    struct text body;    /**< Labelled lines, laid out for 80 columns. */
    struct text words;   /**< The same content, unwrapped, for searching. */
    /** The paths of the learner's files, each followed by its own headers. */
    struct strings own_files;
};

/** Adds a labelled paragraph, wrapped. */
void verdict_say(struct verdict *verdict, const char *label, const char *text);

/** The same, formatted as by printf(). */
__attribute__((format(printf, 3, 4))) void
verdict_printf(struct verdict *verdict, const char *label, const char *pattern,
               ...);

/** Makes it "not graded", through a fault that is not the learner's. */
__attribute__((format(printf, 2, 3))) void
verdict_abstain(struct verdict *verdict, const char *cause, ...);

/** Adds labelled lines as they are, up to `most` of them. */
void verdict_quote(struct verdict *verdict, const char *label,
                   const char *lines, int most);

/** Adds one line of text with a caret under the byte at `offset`. */
void verdict_point(struct verdict *verdict, const char *label, const char *text,
                   size_t offset);

/** Adds two texts, with a caret where they part. */
void verdict_compare(struct verdict *verdict, const char *expected,
                     const char *got);

/** The same, under labels other than "Expected" and "Got". */
void verdict_contrast(struct verdict *verdict, const char *first_label,
                      const char *expected, const char *second_label,
                      const char *got);

/** Returns the first word of its headline: PASS, FAIL or ERROR. */
const char *verdict_word(const struct verdict *verdict);

/** Frees a verdict. */
void verdict_free(struct verdict *verdict);

#endif
