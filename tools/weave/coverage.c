#include "coverage.h"

#include "layers.h"
#include "symbols.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LEAST_PERCENT_SHOWN = 70,
    /* Readers of Part I meet the rest in their stubs, and need it only once. */
    LEAST_PERCENT_IN_PART_ONE = 50,
    LAST_CHAPTER_OF_PART_ONE = 6
};

/** One chapter's text, held against its code. */
struct coverage {
    struct strings shown;    /**< `PATH NAME`, or `PATH` for a whole file. */
    struct strings existing; /**< The code of each definition below it. */
    bool has_rest;           /**< Whether it has a `rest` directive. */
    const char *path;        /**< The file being read. */
    struct text names;       /**< What that file has and the text does not. */
    struct text unshown;     /**< The same for all files, as a list. */
    size_t functions;        /**< How many the chapter adds. */
    size_t functions_shown;  /**< How many of those it shows. */
};

/** `words` are a path and then any names, ending with NULL. */
static void note_shown(struct coverage *coverage, char **words)
{
    if (words[1] == NULL) {
        strings_add(&coverage->shown, words[0]);
    }
    for (char **name = words + 1; *name != NULL; name++) {
        struct text key = {0};

        text_printf(&key, "%s %s", words[0], *name);
        strings_add(&coverage->shown, key.bytes);
        text_free(&key);
    }
}

static void read_directive(struct coverage *coverage, const char *line)
{
    struct strings words = {0};

    if (parse_directive(line, &words)) {
        if (strcmp(words.items[0], "listing") == 0 && words.count > 1) {
            note_shown(coverage, words.items + 1);
        } else if (strcmp(words.items[0], "diff") == 0 && words.count > 2) {
            note_shown(coverage, words.items + 2);
        }
        coverage->has_rest |= strcmp(words.items[0], "rest") == 0;
    }
    strings_free(&words);
}

static void read_chapter(struct coverage *coverage,
                         const struct markdown *markdown, int chapter)
{
    bool is_inside = false;

    for (size_t i = 0; i < markdown->lines.count; i++) {
        if (heading_level(markdown, i) == 2) {
            is_inside = chapter_at(markdown, i) == chapter;
        } else if (is_inside && markdown->kinds[i] == LINE_PROSE) {
            read_directive(coverage, markdown->lines.items[i]);
        }
    }
}

static bool is_function_or_struct(const struct symbol *symbol)
{
    return symbol->has_body &&
           (symbol->is_function ||
            (symbol->is_tag && !token_is(symbol->code, "enum")));
}

/** Leaves out `static`, which a function may lose by moving to another file. */
static char *copy_code(const struct symbol *symbol)
{
    const char *code = symbol->code + (symbol->is_static ? sizeof "static" : 0);

    return or_exit(strndup(code, (size_t)(symbol->end - code)));
}

static void note_existing(void *context, const struct symbol *symbol)
{
    struct coverage *coverage = context;
    char *code = copy_code(symbol);

    strings_add(&coverage->existing, code);
    free(code);
}

static bool is_shown(const struct coverage *coverage,
                     const struct symbol *symbol)
{
    struct text key = {0};

    text_printf(&key, "%s %.*s", coverage->path, (int)symbol->length,
                symbol->name);
    bool found = strings_contain(&coverage->shown, coverage->path) ||
                 strings_contain(&coverage->shown, key.bytes);

    text_free(&key);
    return found;
}

static void count_if_added(void *context, const struct symbol *symbol)
{
    struct coverage *coverage = context;
    char *code = copy_code(symbol);

    if (is_function_or_struct(symbol) &&
        !strings_contain(&coverage->existing, code)) {
        bool shown = is_shown(coverage, symbol);

        coverage->functions += symbol->is_function;
        coverage->functions_shown += symbol->is_function && shown;
        if (!shown) {
            text_printf(&coverage->names, "%s`%s%.*s`",
                        coverage->names.length > 0 ? ", " : "",
                        symbol->is_tag ? "struct " : "", (int)symbol->length,
                        symbol->name);
        }
    }
    free(code);
}

static void visit_file(struct page *page, struct coverage *coverage,
                       const char *path, symbol_visitor visitor)
{
    struct text source = {0};

    coverage->path = path;
    load_project_file(page, &source, path);
    visit_symbols(text_string(&source), visitor, coverage);
    text_free(&source);
}

static struct coverage measure(struct page *page, int chapter)
{
    struct coverage coverage = {0};
    struct strings below = {0};
    struct strings own = {0};

    read_chapter(&coverage, &page->markdown, chapter);
    if (chapter > 1) {
        list_stage(&below, page->root, chapter - 1);
    }
    for (size_t i = 0; i < below.count; i++) {
        visit_file(page, &coverage, below.items[i], note_existing);
    }
    list_layer(&own, page->root, chapter);
    for (size_t i = 0; i < own.count; i++) {
        visit_file(page, &coverage, own.items[i], count_if_added);
        if (coverage.names.length > 0) {
            text_add(&coverage.unshown, "- ");
            add_link(page, &coverage.unshown, file_name(own.items[i]),
                     own.items[i]);
            text_printf(&coverage.unshown, ": %s\n", coverage.names.bytes);
        }
        text_free(&coverage.names);
    }
    strings_free(&coverage.shown);
    strings_free(&coverage.existing);
    strings_free(&below);
    strings_free(&own);
    return coverage;
}

static void report_chapter(struct page *page, int chapter)
{
    struct coverage coverage = measure(page, chapter);
    bool is_whole = coverage.unshown.length == 0;
    size_t least = chapter <= LAST_CHAPTER_OF_PART_ONE
                       ? LEAST_PERCENT_IN_PART_ONE
                       : LEAST_PERCENT_SHOWN;

    printf("Chapter %d shows %zu of its %zu functions.%s\n%s", chapter,
           coverage.functions_shown, coverage.functions,
           is_whole ? "" : " It leaves out:", text_string(&coverage.unshown));
    fflush(stdout);
    if (100 * coverage.functions_shown < least * coverage.functions) {
        complain(page, "chapter %d must show %zu%% of its functions", chapter,
                 least);
    } else if (!is_whole && !coverage.has_rest) {
        complain(page, "chapter %d needs a rest directive", chapter);
    }
    text_free(&coverage.unshown);
}

void report_coverage(struct page *page)
{
    for (page->line = 0; page->line < page->markdown.lines.count;
         page->line++) {
        int chapter = chapter_at(&page->markdown, page->line);

        if (chapter >= 0) {
            report_chapter(page, chapter);
        }
    }
}

bool write_rest(struct page *page, char **words, struct text *block)
{
    if (!isdigit((unsigned char)words[0][0])) {
        return complain(page, "rest takes a chapter's number");
    }
    struct coverage coverage = measure(page, (int)strtol(words[0], NULL, 10));

    text_add(block, text_string(&coverage.unshown));
    text_free(&coverage.unshown);
    return true;
}
