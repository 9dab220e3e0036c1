/** @file
 * Two ways to clear a flag. They are compiled apart from their callers, so
 * that the compiler cannot see through them.
 */
#ifndef LOOPBOOK_CLEAR_H
#define LOOPBOOK_CLEAR_H

#include <stdbool.h>

/** Stores false. */
void clear_always(bool *flag);

/** Stores false, unless it is there already. */
void clear_if_set(bool *flag);

#endif
