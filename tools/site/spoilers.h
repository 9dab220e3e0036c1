/** @file
 * Keeps a build step's answer, which is one of its chapter's files, from
 * showing before the reader asks for it.
 */
#ifndef LOOPBOOK_SITE_SPOILERS_H
#define LOOPBOOK_SITE_SPOILERS_H

#include "definitions.h"

/** Fills the site's `answers`. Its sources must have been listed. */
void find_answers(struct site *site);

/** Withholds from a page the answers of one chapter, or of ::EVERY_CHAPTER. */
void withhold_answers(struct page *page, int chapter);

/** Stops withholding the answer of the step whose name begins with `step`. */
void release_answer(struct page *page, const char *step);

/**
 * Opens a link to a definition; or, if it is withheld, to its entry in the API.
 * Returns false if there is nowhere to go, or `definition` is NULL.
 */
bool open_symbol_link(const struct page *page, struct text *html,
                      const struct definition *definition);

/** For withhold_answers(). */
enum {
    EVERY_CHAPTER = NO_CHAPTER - 1
};

#endif
