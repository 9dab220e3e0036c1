/** @file
 * Marks a guess at what a program prints, typed in any of the usual ways.
 */
#ifndef LOOPBOOK_PRACTICE_MARK_H
#define LOOPBOOK_PRACTICE_MARK_H

#include "string_list.h"

/** How many of a race's orders a guess must give. */
enum demand {
    ANY_ORDER,
    EVERY_ORDER
};

/** What a guess comes to. */
enum mark_result {
    MARK_RIGHT,
    MARK_WRONG,
    MARK_INCOMPLETE, /**< Its orders can happen, but so can another. */
    MARK_UNSPACED,   /**< It runs words together. */
    MARK_EMPTY,      /**< It has no word. */
    MARK_UNKNOWN     /**< The program's orders are not all known. */
};

/** A marked guess. End with mark_free(). */
struct mark {
    enum mark_result result; /**< What it comes to. */
    size_t order; /**< The index of the nearest output, or of a missing one. */
    size_t line;  /**< How many of that output's lines the guess has right. */
    struct text guess; /**< As it was read; if wrong, only the wrong order. */
    size_t agreed;     /**< How many bytes of that lie before the mistake. */
    size_t instead; /**< The line that it has there, from 1; or 0 for none. */
};

/**
 * Marks a guess against some outputs, each with its newlines. The program's
 * `source`, which may be "", tells which words may be its own.
 */
struct mark mark_guess(const char *guess, const struct strings *outputs,
                       enum demand demand, const char *source);

/** Frees a mark. */
void mark_free(struct mark *mark);

/** Returns the orders in a solution's answer.txt, with a line for each word. */
struct strings key_outputs(const char *key);

/** Returns the rule in the same. */
struct text key_rule(const char *key);

/** A guess at a program, marked and explained. End with review_free(). */
struct review {
    struct mark mark;      /**< Its `line` counts standard error's too. */
    struct text text;      /**< What to tell the reader. */
    struct strings orders; /**< Each standard output, the likeliest first. */
};

/** Marks a guess against every order of a program. `flags` are explain's. */
struct review review_guess(const char *guess, const char *source,
                           const char *flags, enum demand demand);

/** Frees a review. */
void review_free(struct review *review);

/** Returns what to say of a result, where no more may be given away. */
const char *mark_sentence(const struct mark *mark);

#endif
