/** @file
 * Numbers to text and back, by JavaScript's rules.
 */
#ifndef EXPLAIN_NUMBERS_H
#define EXPLAIN_NUMBERS_H

#include "support/arena.h"

/** Returns the shortest text that reads back as `number`. */
const char *number_text(struct arena *arena, double number);

/** Returns a digit's value, with letters from 10; 36 if it is not a digit. */
int digit_value(char digit);

/** Reads as many digits as there are at `*cursor`. NaN if there are none. */
double read_digits(const char **cursor, int radix);

/** Reads a signed decimal or `Infinity`, as `parseFloat` does, or NaN. */
double read_decimal(struct arena *arena, const char **cursor);

/** As read_decimal(), but also takes the prefixes 0x, 0o and 0b. */
double read_number(struct arena *arena, const char **cursor);

#endif
