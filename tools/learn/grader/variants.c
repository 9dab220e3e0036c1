#include "variants.h"

#include "edits.h"
#include "lines.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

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

/** One `-- ` line of a section, and the lines under it. */
struct directive {
    const char *rest;  /* What is still unread. */
    struct text name;  /* The rest of that line. */
    struct text lines; /* Without the blank ones at the end. */
};

/** Moves to the next directive. After the last, it frees what it held. */
static bool next_directive(struct directive *directive)
{
    const char *at = directive->rest;

    text_free(&directive->name);
    text_free(&directive->lines);
    at = starts_with(at, "-- ") ? at : strstr(at, "\n-- ");
    if (at == NULL) {
        return false;
    }
    at += strspn(at, "\n") + strlen("-- ");
    size_t length = strcspn(at, "\n");
    const char *next = strstr(at, "\n-- ");
    const char *end = next != NULL ? next : at + strlen(at);

    text_append(&directive->name, at, length);
    directive->rest = end;
    for (at += length; end > at && end[-1] == '\n';) {
        end--;
    }
    if (end > at) {
        text_printf(&directive->lines, "%.*s\n", (int)(end - at - 1), at + 1);
    }
    return true;
}

/** Appends a section's text for one region. Returns whether it has any. */
static bool add_region(struct text *source, const char *section,
                       const char *region)
{
    struct directive directive = {.rest = section};
    bool found = false;

    while (next_directive(&directive)) {
        if (strcmp(directive.name.bytes, region) == 0) {
            text_add(source, text_string(&directive.lines));
            found = true;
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

static void substitute(struct text *source, const char *solution,
                       const char *section, bool is_stub)
{
    struct lines lines = {.rest = solution};
    bool in_reasoning = false;
    bool replaced = false;

    for (const char *line; (line = next_line(&lines)) != NULL;) {
        const char *code = line + strspn(line, " ");
        const char *region = after_prefix(code, "// BEGIN ");

        if (in_reasoning || starts_with(code, "/* Why")) {
            in_reasoning = strstr(line, "*/") == NULL;
        } else if (region != NULL) {
            replaced = add_region(source, section, region) || is_stub;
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
}

static bool has_region(const char *solution, const char *region)
{
    char *marker = format("// BEGIN %s\n", region);
    bool found = strstr(solution, marker) != NULL;

    free(marker);
    return found;
}

static bool drop_each(struct text *source, const char *names)
{
    struct strings each = {0};
    bool found = true;

    strings_split(&each, names, " ");
    for (size_t i = 0; i < each.count; i++) {
        found &= *each.items[i] == '\0' || edit_drop(source, each.items[i]);
    }
    strings_free(&each);
    return found;
}

/** Returns what is wrong with the directive, or NULL. */
static const char *apply(struct text *source, const struct directive *directive)
{
    static const char unknown[] = "the solution has no such definition";
    const char *name = directive->name.bytes;
    const char *lines = text_string(&directive->lines);
    const char *rest;

    if ((rest = after_prefix(name, "body ")) != NULL) {
        return edit_body(source, rest, lines) ? NULL : unknown;
    }
    if ((rest = after_prefix(name, "replace ")) != NULL) {
        return edit_definition(source, rest, lines) ? NULL : unknown;
    }
    if ((rest = after_prefix(name, "drop ")) != NULL) {
        return drop_each(source, rest) ? NULL : unknown;
    }
    if (strcmp(name, "edit") == 0) {
        return edit_lines(source, lines)
                   ? NULL
                   : "its old lines must be whole, and occur exactly once";
    }
    if (strcmp(name, "top") == 0) {
        edit_top(source, lines);
        return NULL;
    }
    return "that is neither an edit nor a region that the solution has";
}

static void apply_edits(struct variant *variant, const char *solution,
                        const char *section)
{
    struct directive directive = {.rest = section};

    while (next_directive(&directive)) {
        const char *name = directive.name.bytes;
        const char *problem = has_region(solution, name)
                                  ? NULL
                                  : apply(&variant->source, &directive);

        if (problem != NULL && variant->problem.length == 0) {
            const char *lines = text_string(&directive.lines);

            text_printf(&variant->problem,
                        "variants.txt, at \"-- %s\" \"%.*s\": %s", name,
                        (int)strcspn(lines, "\n"), lines, problem);
        }
    }
}

static void read_heading(struct variant *variant, const char *heading,
                         bool is_stub)
{
    const char *opening = is_stub ? "stub fails: " : "wrong fails: ";

    variant->is_right = !is_stub && starts_with(heading, "right: ");
    const char *reason =
        after_prefix(heading, variant->is_right ? "right: " : opening);

    if (reason == NULL || *reason == '\0') {
        text_printf(&variant->problem, "variants.txt lacks \"== %sREASON\"",
                    opening);
    } else {
        text_add(&variant->reason, reason);
    }
}

static void derive_code(struct variant *variant, const char *solution,
                        const char *heading, const char *section, bool is_stub)
{
    if (*solution == '\0') {
        text_add(&variant->problem, "its solution is missing");
        return;
    }
    read_heading(variant, heading, is_stub);
    substitute(&variant->source, solution, section, is_stub);
    apply_edits(variant, solution, section);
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

/** Copies a file to a new name, left in `backup`. */
static int back_up(const char *path, struct text *backup)
{
    struct text work = {0};
    int error = text_load(&work, path);
    int number = 1;

    do {
        text_free(backup);
        text_printf(backup, "%s.%d.bak", path, number++);
    } while (exists(backup->bytes));
    error = error < 0 ? error : text_save(&work, backup->bytes);
    text_free(&work);
    return error;
}

int replace_with_backup(const struct exercise *exercise,
                        const struct text *source, struct text *backup)
{
    struct text work = {0};
    int error = text_load(&work, exercise->path);
    bool same = error == 0 && work.length == source->length &&
                strcmp(text_string(&work), text_string(source)) == 0;

    if (error == 0 && !same) {
        error = back_up(exercise->path, backup);
    }
    if ((error == 0 && !same) || error == -ENOENT) {
        error = text_save(source, exercise->path);
    }
    text_free(&work);
    return error;
}
