#include "definitions.h"

#include "pages.h"
#include "symbols.h"

#include <stdlib.h>
#include <string.h>

/** A file whose symbols are being noted. */
struct reading {
    struct site *site;  /**< Takes them. */
    const char *path;   /**< The file. */
    const char *source; /**< Its contents. */
};

bool is_library_file(const char *path)
{
    return strstr(path, "/samples/") == NULL;
}

static size_t line_at(const char *source, const char *place)
{
    size_t line = 1;

    for (; source < place; source++) {
        line += *source == '\n';
    }
    return line;
}

static void note_symbol(void *context, const struct symbol *symbol)
{
    const struct reading *reading = context;
    struct site *site = reading->site;
    bool is_macro = symbol->name - reading->source >= 8 &&
                    starts_with(symbol->name - 8, "#define ");
    bool is_exported = symbol->has_body && !symbol->is_static &&
                       symbol->name[symbol->length] == '(' &&
                       is_library_file(reading->path) &&
                       !token_is(symbol->name, "main");

    if (!symbol->has_body && !is_macro) {
        return;
    }
    site->definitions =
        or_exit(realloc(site->definitions, (site->definition_count + 1) *
                                               sizeof *site->definitions));
    site->definitions[site->definition_count++] = (struct definition){
        .name = or_exit(strndup(symbol->name, symbol->length)),
        .path = reading->path,
        .line = line_at(reading->source, symbol->name),
        .is_tag = symbol->is_tag,
        .is_private = ends_with(reading->path, ".c") && !is_exported};
}

static void list_sources(struct site *site, const char *chapter,
                         const char *subfolder)
{
    struct text path = {0};
    struct strings names = {0};

    text_printf(&path, "%s/chapters/%s/%s", site->root, chapter, subfolder);
    strings_list_folder(&names, path.bytes, "");
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];

        if (ends_with(name, ".c") || ends_with(name, ".h")) {
            text_free(&path);
            text_printf(&path, "chapters/%s/%s%s", chapter, subfolder, name);
            strings_add(&site->sources, path.bytes);
        }
    }
    strings_free(&names);
    text_free(&path);
}

void read_definitions(struct site *site)
{
    struct text text = {0};

    text_printf(&text, "%s/chapters", site->root);
    strings_list_folder(&site->chapters, text.bytes, "0");
    strings_list_folder(&site->chapters, text.bytes, "1");
    text_free(&text);
    for (size_t i = 0; i < site->chapters.count; i++) {
        list_sources(site, site->chapters.items[i], "");
        list_sources(site, site->chapters.items[i], "samples/");
    }
    for (size_t i = 0; i < site->sources.count; i++) {
        const char *path = site->sources.items[i];

        if (is_library_file(path)) {
            strings_add(&site->wanted, path);
        }
        load(site, &text, site->root, path);
        text_normalize(&text);
        visit_symbols(text_string(&text), note_symbol,
                      &(struct reading){site, path, text_string(&text)});
        text_free(&text);
    }
}

void free_definitions(struct site *site)
{
    for (size_t i = 0; i < site->definition_count; i++) {
        free(site->definitions[i].name);
    }
    free(site->definitions);
}

static bool is_in_sight(const char *path, int chapter)
{
    return chapter == 0 || chapter_of(path) <= chapter;
}

const char *find_source(const struct site *site, const char *name, int chapter)
{
    for (size_t i = site->sources.count; i-- > 0;) {
        const char *path = site->sources.items[i];

        if (is_library_file(path) && is_in_sight(path, chapter) &&
            strcmp(base_name(path), name) == 0) {
            return path;
        }
    }
    return NULL;
}

/** Prose may speak of the private parts of the library that it has reached. */
static bool is_visible(const struct definition *definition,
                       struct viewpoint viewpoint)
{
    bool is_open = viewpoint.path == NULL &&
                   is_library_file(definition->path) &&
                   chapter_of(definition->path) == viewpoint.chapter;

    return is_in_sight(definition->path, viewpoint.chapter) &&
           (is_open || !definition->is_private);
}

const struct definition *find_definition(const struct site *site,
                                         struct viewpoint viewpoint,
                                         const char *name, size_t length,
                                         bool is_tag)
{
    const struct definition *newest = NULL;

    for (size_t i = 0; i < site->definition_count; i++) {
        const struct definition *definition = &site->definitions[i];

        if (definition->is_tag != is_tag ||
            strncmp(definition->name, name, length) != 0 ||
            definition->name[length] != '\0') {
            continue;
        }
        if (viewpoint.path && strcmp(viewpoint.path, definition->path) == 0) {
            return definition;
        }
        newest = is_visible(definition, viewpoint) ? definition : newest;
    }
    return newest;
}

void open_definition_link(const struct page *page, struct text *html,
                          const struct definition *definition)
{
    text_add(html, "<a class=\"symbol\" href=\"");
    add_file_address(page, html, definition->path);
    text_printf(html, "#L%zu\">", definition->line);
}
