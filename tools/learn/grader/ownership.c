/* Files are judged by their real paths, so no spelling or link disguises one.
 */
#include "ownership.h"

#include "places.h"
#include "toolchain.h"

#include <stdlib.h>

bool is_own_file(const char *answer, const char *path)
{
    char *exercises = folder_of(answer, 2);
    char *real = realpath(path, NULL);
    bool is_own = real != NULL && is_within(real, exercises) &&
                  !is_among(file_name(real), "exercise.h checker.c puzzle.c") &&
                  !ends_with(real, ".txt") && !ends_with(real, ".md");

    free(real);
    free(exercises);
    return is_own;
}

/** A compiler also lists files of its own, which are not all headers. */
static bool is_borrowed(const char *answer, const char *path)
{
    char *real = realpath(path, NULL);
    bool borrowed =
        real == NULL ||
        (!ends_with(real, ".h") && !is_own_file(answer, real) &&
         (ends_with(real, ".c") || is_within(real, PROJECT_FOLDER)));

    free(real);
    return borrowed;
}

const char *borrowed_file(const char *answer, const struct strings *paths)
{
    for (size_t i = 0; i < paths->count; i++) {
        if (is_borrowed(answer, paths->items[i])) {
            return paths->items[i];
        }
    }
    return NULL;
}
