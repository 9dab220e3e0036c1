#include "witnesses.h"

#include "lines.h"

#include <stdlib.h>
#include <string.h>

/** Returns the new, absolute path of a witness's file, or NULL if it has none.
 */
static char *find_file(const char *stem, const char *extension)
{
    char *path = format("%s.%s", stem, extension);
    char *found = realpath(path, NULL);

    free(path);
    return found;
}

/** Returns a new string: the first line of such a file, or "". */
static char *first_line(const char *stem, const char *extension)
{
    char *path = format("%s.%s", stem, extension);
    struct text file = load_clean(path);
    const char *text = text_string(&file);
    char *line = format("%.*s", (int)strcspn(text, "\n"), text);

    text_free(&file);
    free(path);
    return line;
}

/** Returns what follows a source's opening comment, and adds that to `rule`. */
static const char *take_rule(const char *source, struct text *rule)
{
    for (const char *words = after_prefix(source, "// Rule: "); words != NULL;
         words = after_prefix(source, "// ")) {
        size_t length = strcspn(words, "\n");

        text_printf(rule, "%s%.*s", rule->length > 0 ? " " : "", (int)length,
                    words);
        source = words + length + (words[length] == '\n');
    }
    return source + strspn(source, "\n");
}

static struct witness read_witness(const struct exercise *step,
                                   const char *stem)
{
    static const char *const languages[] = {"js", "mjs", "c", "orders"};
    struct witness witness = {.step = step,
                              .name = format("%s", file_name(stem)),
                              .twin = find_file(stem, "c"),
                              .order = first_line(stem, "orders")};
    char *code = first_line(stem, "exit");
    struct text rule = {0};

    /* With no program at all it has no rule either, which `author` reports. */
    for (size_t i = 0; i < 4 && witness.shown == NULL; i++) {
        witness.shown = find_file(stem, languages[i]);
    }
    struct text source = load_clean(or_exit(witness.shown));

    take_rule(text_string(&source), &rule);
    witness.rule = format("%s", text_string(&rule));
    witness.code = (int)strtol(code, NULL, 10);
    text_free(&source);
    text_free(&rule);
    free(code);
    return witness;
}

static struct strings list_recordings(const struct exercise *step)
{
    struct strings paths = {0};

    if (step->is_step) {
        find_paths(&paths, step->folder, "witnesses/*.orders");
    }
    return paths;
}

void witnesses_add(struct witnesses *list, const struct exercise *step)
{
    struct strings paths = list_recordings(step);

    for (size_t i = 0; i < paths.count; i++) {
        *strrchr(paths.items[i], '.') = '\0';
        list->items = or_exit(
            realloc(list->items, (list->count + 1) * sizeof *list->items));
        list->items[list->count++] = read_witness(step, paths.items[i]);
    }
    strings_free(&paths);
}

size_t count_witnesses(const struct exercise *step)
{
    struct strings paths = list_recordings(step);
    size_t count = paths.count;

    strings_free(&paths);
    return count;
}

bool is_for_browser(const struct witness *witness)
{
    return ends_with(witness->name, "-page");
}

const char *authority_of(const struct witness *witness)
{
    return ends_with(witness->shown, ".c") ? "Expected"
           : is_for_browser(witness)       ? "A browser"
                                           : "Node";
}

void add_program_of(struct text *text, const struct witness *witness)
{
    struct text source = load_clean(witness->shown);
    struct text rule = {0};

    add_indented(text, take_rule(text_string(&source), &rule));
    text_free(&rule);
    text_free(&source);
}

/** Puts `separator` in place of each " | ". */
static char *rejoin(const char *order, const char *separator)
{
    struct strings lines = {0};
    struct text joined = {0};

    strings_split(&lines, order, " | ");
    text_add(&joined, "");
    for (size_t i = 0; i < lines.count; i++) {
        text_printf(&joined, "%s%s", i > 0 ? separator : "", lines.items[i]);
    }
    strings_free(&lines);
    return joined.bytes;
}

char *order_as_shown(const char *order, const char *model)
{
    char *words = rejoin(model, "");
    bool needs_bars = strchr(words, ' ') != NULL;

    free(words);
    return rejoin(order, needs_bars ? " | " : " ");
}

void witnesses_free(struct witnesses *list)
{
    for (size_t i = 0; i < list->count; i++) {
        struct witness *witness = &list->items[i];

        free(witness->name);
        free(witness->shown);
        free(witness->twin);
        free(witness->rule);
        free(witness->order);
        verdict_free(&witness->testimony);
    }
    free(list->items);
    *list = (struct witnesses){0};
}
