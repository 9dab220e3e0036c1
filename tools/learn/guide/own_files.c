#include "own_files.h"

#include "progress.h"

#include <stdio.h>

static void take(struct own_loop *loop, const struct exercise *step,
                 bool has_passed)
{
    struct text source = load_clean(step->path);
    struct piece *piece = own_loop_put(loop, step, text_string(&source));

    piece->has_passed = has_passed;
    text_free(&source);
}

void own_loop_take(struct own_loop *loop, const struct exercise *step)
{
    take(loop, step, false);
}

struct own_loop own_loop_known(const struct catalog *catalog)
{
    struct own_loop loop = {0};

    for (size_t i = 0; i < catalog->count; i++) {
        const struct exercise *step = &catalog->exercises[i];

        if (step->is_step && known_standing(step) == SOLVED) {
            take(&loop, step, true);
        }
    }
    return loop;
}

struct own_loop own_loop_gather(const struct catalog *catalog)
{
    grade_changed(catalog, true);
    return own_loop_known(catalog);
}

void warn_of_absences(const struct catalog *catalog,
                      const struct own_loop *loop)
{
    for (size_t i = 0; i < catalog->count; i++) {
        const struct exercise *step = &catalog->exercises[i];

        if (step->is_step && !own_loop_has(loop, step) &&
            known_standing(step) != UNTOUCHED) {
            fprintf(stderr,
                    "learn: %s has not passed, so the book's %s is used. To "
                    "run yours: learn node --with %.*s\n",
                    step->name, step->file, NUMBER_LENGTH, step->name);
        }
    }
    if (loop->count == 0) {
        fputs(
            "learn: no build step has passed yet, so this is the book's loop\n",
            stderr);
    }
}
