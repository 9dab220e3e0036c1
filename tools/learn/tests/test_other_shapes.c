/* Right answers that are unlike the book's must work together, too. */
#include "fixture.h"
#include "lines.h"
#include "variants.h"
#include "witnesses.h"

#include <stdlib.h>

/** Saves a step's right answer of that rank, from 0, if it has so many. */
static bool lay_over(const struct exercise *step, int rank)
{
    struct variant variant;
    int rights = 0;

    for (int i = 0; variant_derive(&variant, step, i); i++) {
        if (variant.is_right && rights++ == rank) {
            save(step->path, variant.source.bytes);
        }
        variant_free(&variant);
    }
    variant_free(&variant);
    return rights > rank;
}

/** Returns how many steps have a right answer of that rank. */
static size_t lay_all_over(const struct catalog *catalog, int rank)
{
    size_t count = 0;

    for (size_t i = 0; i < catalog->count; i++) {
        const struct exercise *exercise = &catalog->exercises[i];

        count += exercise->is_step && lay_over(exercise, rank);
    }
    return count;
}

static char *full_score(const struct catalog *catalog)
{
    size_t count = 0;

    for (size_t i = 0; i < catalog->count; i++) {
        count += count_witnesses(&catalog->exercises[i]);
    }
    return format("\nScore: %zu of %zu\n", count, count);
}

int main(void)
{
    struct catalog catalog;

    fixture_open_empty();
    CHECK(SHELL("cp -R \"$1\"/exercises .", PROJECT_FOLDER) == 0);
    catalog_open(&catalog, BOOKS_KEYS);
    size_t steps = lay_all_over(&catalog, 0);
    char *all_yours = format("\n%zu of the %zu pieces are yours", steps, steps);
    char *score = full_score(&catalog);
    int rank = 0;

    do {
        CHECK(LEARN("loop") == 0 && said(all_yours) && said(score));
    } while (lay_all_over(&catalog, ++rank) > 0);
    free(score);
    free(all_yours);
    catalog_close(&catalog);
    fixture_close();
    return 0;
}
