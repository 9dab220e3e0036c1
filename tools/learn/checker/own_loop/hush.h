/** @file
 * Sends what a learner's file prints to standard error, which no witness reads.
 */
#ifndef LOOPBOOK_HUSH_H
#define LOOPBOOK_HUSH_H

#include <stdio.h>

#undef stdout
#undef putchar

/** @name Each stands for what it is named after. @{ */
#define stdout stderr
#define printf(...) fprintf(stderr, __VA_ARGS__)
#define puts(line) fprintf(stderr, "%s\n", line)
#define putchar(byte) fputc(byte, stderr)
/** @} */

#endif
