/** @file
 * Stubs and other answers, derived from a solution as variants.txt says.
 */
#ifndef LOOPBOOK_LEARN_VARIANTS_H
#define LOOPBOOK_LEARN_VARIANTS_H

#include "catalog.h"

/** A version of an exercise's file, other than the solution. */
struct variant {
    struct text source;  /**< The file. */
    bool is_right;       /**< Whether it must pass; the others must fail. */
    struct text reason;  /**< Words that a failure must have, or its shape. */
    struct text problem; /**< Why it could not be derived; empty if it was. */
};

/**
 * Derives the stub (`number` 0) or another answer (from 1). Returns whether
 * there is one. End with variant_free() either way.
 */
bool variant_derive(struct variant *variant, const struct exercise *exercise,
                    int number);

/** Frees a variant. */
void variant_free(struct variant *variant);

/**
 * Replaces the learner's file, after copying it to a new backup whose path is
 * left in `backup`. Does nothing if the contents are the same already. Returns
 * 0 or a negative errno.
 */
int replace_with_backup(const struct exercise *exercise,
                        const struct text *source, struct text *backup);

#endif
