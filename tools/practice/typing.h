/** @file
 * Reduces what a person types, and what a program prints, to the same words.
 *
 * An order is reduced to its words, each followed by one space.
 */
#ifndef LOOPBOOK_PRACTICE_TYPING_H
#define LOOPBOOK_PRACTICE_TYPING_H

#include "string_list.h"

#include <limits.h>

/** What tells words apart. With all zeros, case and most marks do not. */
struct spelling {
    bool keeps_case;             /**< `A` is not `a`. */
    bool is_word[UCHAR_MAX + 1]; /**< The marks that count as words. */
    unsigned joiners; /**< Which of "then" and its like do not, as bits. */
};

/** The ways to take a guess, as bits. With none, it is taken as it stands. */
enum reading {
    CUTS_COMMENTS = 1,  /**< `#` and both of JavaScript's kinds. */
    CUTS_NUMBERING = 2, /**< Such as "2." or "(2)". */
    SPLITS_AT_OR = 4,   /**< The word "or" ends an order. */
    SPLITS_AT_LINES = 8 /**< So does a line. */
};

/**
 * Returns the most forgiving spelling that keeps these outputs' lines apart.
 * `source` is the program, or "": a reader may expect any string of it.
 */
struct spelling spelling_for(const struct strings *outputs, const char *source);

/** Adds each order in `typed`. `reading` is a set of enum reading's bits. */
void read_orders(struct strings *orders, const char *typed,
                 const struct spelling *spelling, unsigned reading);

/** Returns the words of some output. The caller frees them. */
struct text words_of(const char *output, const struct spelling *spelling);

#endif
