#include "variants.h"

#include "lines.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char blank_answer[] =
    "# Write what is printed, in order, below these comments. Spaces, commas\n"
    "# or new lines may come between the words. If more than one order is\n"
    "# possible, give them all, with the word \"or\" between them.\n\n";

/** Collects the lines under the `number`th heading, and the heading's rest. */
static bool find_section(const char *file, int number, struct text *heading,
                         struct text *body)
{
    struct lines lines = {.rest = file};
    int current = -1;

    for (const char *line; (line = next_line(&lines)) != NULL;) {
        const char *rest = after_prefix(line, "== ");

        if (rest != NULL && ++current == number) {
            text_add(heading, rest);
        } else if (current == number) {
            text_printf(body, "%s\n", line);
        }
    }
    return current >= number;
}

/** Appends a section's text for one region. Returns whether it has any. */
static bool add_region(struct text *source, const char *section,
                       const char *region)
{
    struct lines lines = {.rest = section};
    size_t blanks = 0;
    bool inside = false;
    bool found = false;

    for (const char *line; (line = next_line(&lines)) != NULL;) {
        const char *name = after_prefix(line, "-- ");

        if (name != NULL) {
            inside = strcmp(name, region) == 0;
            found |= inside;
        } else if (inside && *line == '\0') {
            blanks++; /* Held back, since trailing ones are only spacing. */
        } else if (inside) {
            for (; blanks > 0; blanks--) {
                text_add(source, "\n");
            }
            text_printf(source, "%s\n", line);
        }
    }
    return found;
}

/** A region that was left out must not leave two blank lines behind. */
static void add_line(struct text *source, const char *line)
{
    bool after_blank = source->length < 2 ||
                       strcmp(source->bytes + source->length - 2, "\n\n") == 0;

    if (*line != '\0' || !after_blank) {
        text_printf(source, "%s\n", line);
    }
}

/** Returns how many of the section's regions the solution has. */
static int substitute(struct text *source, const char *solution,
                      const char *section, bool is_stub)
{
    struct lines lines = {.rest = solution};
    bool in_reasoning = false;
    bool replaced = false;
    int used = 0;

    for (const char *line; (line = next_line(&lines)) != NULL;) {
        const char *code = line + strspn(line, " ");
        const char *region = after_prefix(code, "// BEGIN ");

        if (in_reasoning || after_prefix(code, "/* Why") != NULL) {
            in_reasoning = strstr(line, "*/") == NULL;
        } else if (region != NULL) {
            bool found = add_region(source, section, region);

            used += found;
            replaced = found || is_stub;
        } else if (after_prefix(code, "// END") != NULL) {
            replaced = false;
        } else if (!replaced) {
            add_line(source, line);
        }
    }
    if (source->length > 1 &&
        strcmp(source->bytes + source->length - 2, "\n\n") == 0) {
        source->bytes[--source->length] = '\0';
    }
    return used;
}

static int count_regions(const char *section)
{
    struct lines lines = {.rest = section};
    int count = 0;

    for (const char *line; (line = next_line(&lines)) != NULL;) {
        count += after_prefix(line, "-- ") != NULL;
    }
    return count;
}

static void derive_code(struct variant *variant, const char *solution,
                        const char *heading, const char *section, bool is_stub)
{
    const char *opening = is_stub ? "stub fails: " : "wrong fails: ";
    const char *reason = after_prefix(heading, opening);
    int used = substitute(&variant->source, solution, section, is_stub);

    if (*solution == '\0') {
        text_add(&variant->problem, "its solution is missing");
    } else if (reason == NULL || *reason == '\0') {
        text_printf(&variant->problem, "variants.txt lacks \"== %sREASON\"",
                    opening);
    } else if (used != count_regions(section)) {
        text_add(&variant->problem,
                 "variants.txt names a region that the solution lacks");
    } else {
        text_add(&variant->reason, reason);
    }
}

bool variant_derive(struct variant *variant, const struct exercise *exercise,
                    int number)
{
    *variant = (struct variant){0};
    if (exercise->is_question) {
        text_add(&variant->source, blank_answer);
        text_add(&variant->reason, "no answer yet");
        return number == 0;
    }
    struct text file = exercise_file(exercise, "variants.txt");
    struct text solution = load_clean(exercise->solution);
    struct text heading = {0};
    struct text section = {0};
    bool found = find_section(text_string(&file), number, &heading, &section);

    derive_code(variant, text_string(&solution), text_string(&heading),
                text_string(&section), number == 0);
    text_free(&file);
    text_free(&solution);
    text_free(&heading);
    text_free(&section);
    return found;
}

void variant_free(struct variant *variant)
{
    text_free(&variant->source);
    text_free(&variant->reason);
    text_free(&variant->problem);
}

static int back_up(const struct text *work, const char *path,
                   struct text *backup)
{
    int number = 1;

    do {
        text_free(backup);
        text_printf(backup, "%s.%d.bak", path, number++);
    } while (access(backup->bytes, F_OK) == 0);
    return text_save(work, backup->bytes);
}

int replace_with_backup(const struct exercise *exercise,
                        const struct text *source, struct text *backup)
{
    struct text work = {0};
    int error = text_load(&work, exercise->path);
    bool same = error == 0 && work.length == source->length &&
                strcmp(text_string(&work), text_string(source)) == 0;

    if (error == 0 && !same) {
        error = back_up(&work, exercise->path, backup);
    }
    if ((error == 0 && !same) || error == -ENOENT) {
        error = text_save(source, exercise->path);
    }
    text_free(&work);
    return error;
}
