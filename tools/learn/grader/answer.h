/** @file
 * Typed answers to questions: one order of words, or a set of them.
 */
#ifndef LOOPBOOK_LEARN_ANSWER_H
#define LOOPBOOK_LEARN_ANSWER_H

#include "verdict.h"

/**
 * Reduces typed text to its orders, one a line, each of lower-case words with
 * single spaces. The word "or" ends an order; with `by_line`, so does a line.
 */
struct text answer_orders(const char *typed, bool by_line);

/** Whether every one of `some` orders is among `all`. */
bool orders_within(const char *some, const char *all);

/** Counts orders. */
int orders_count(const char *orders);

/** Grades a typed answer against the solution's, without giving that away. */
void answer_grade(struct verdict *verdict, const char *typed,
                  const char *solution);

#endif
