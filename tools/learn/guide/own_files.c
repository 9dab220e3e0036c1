#include "own_files.h"

#include "progress.h"
#include "show.h"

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

static void tell_of_absent(const struct strings *steps,
                           const struct strings *files)
{
    bool is_one = steps->count == 1;
    struct text words = {0};

    add_series(&words, steps);
    text_printf(&words, " %s not passed, so the book's ",
                is_one ? "has" : "have");
    add_series(&words, files);
    fprintf(
        stderr,
        "learn: %s %s used.\nlearn: `node --with %.*s` runs yours as it is.\n",
        words.bytes, is_one ? "is" : "are", NUMBER_LENGTH, steps->items[0]);
    text_free(&words);
}

void warn_of_absences(const struct catalog *catalog,
                      const struct own_loop *loop)
{
    struct strings steps = {0};
    struct strings files = {0};

    for (size_t i = 0; i < catalog->count; i++) {
        const struct exercise *step = &catalog->exercises[i];

        if (step->is_step && !own_loop_has(loop, step) &&
            known_standing(step) != UNTOUCHED) {
            strings_add(&steps, step->name);
            strings_add(&files, step->file);
        }
    }
    if (steps.count > 0) {
        tell_of_absent(&steps, &files);
    }
    strings_free(&files);
    strings_free(&steps);
    if (loop->count == 0) {
        fputs(
            "learn: no build step has passed yet, so this is the book's loop\n",
            stderr);
    }
}
