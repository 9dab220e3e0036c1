/** @file
 * A number that changes when its inputs do: 64-bit FNV-1a.
 */
#ifndef LOOPBOOK_LEARN_DIGEST_H
#define LOOPBOOK_LEARN_DIGEST_H

#include "text.h"

#include <stdint.h>

/** The digest of nothing. */
#define EMPTY_DIGEST UINT64_C(14695981039346656037)

/** Returns `digest` with a string mixed in. */
uint64_t digest_string(uint64_t digest, const char *string);

/** Returns `digest` with a text mixed in, zero bytes and all. */
uint64_t digest_text(uint64_t digest, const struct text *text);

/** Returns `digest` with a number mixed in. */
uint64_t digest_number(uint64_t digest, uint64_t number);

/** Returns the digest of a file's bytes, or 0 if it cannot be read. */
uint64_t digest_file(const char *path);

/** Returns the digest of the compiler, its version and its flags. */
uint64_t digest_toolchain(void);

#endif
