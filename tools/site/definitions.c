#include "definitions.h"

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

static char *copy_comment(const struct symbol *symbol)
{
    static const char *const marks[] = {"/**", "\n */", " */", "\n *", "\n"};
    struct text words = {0};

    text_append(&words, symbol->start, (size_t)(symbol->code - symbol->start));
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        replace_all(&words, marks[i], "");
    }
    return words.bytes;
}

static void note_symbol(void *context, const struct symbol *symbol)
{
    const struct reading *reading = context;
    struct site *site = reading->site;
    bool is_in_library = is_library_file(reading->path);
    bool is_exported = symbol->is_function && !symbol->is_static &&
                       is_in_library && !token_is(symbol->name, "main");
    bool is_struct =
        symbol->is_tag && symbol->has_body && token_is(symbol->code, "struct");
    bool is_contract =
        is_in_library && ends_with(reading->path, ".h") &&
        (is_struct ||
         (symbol->is_function && !token_is(symbol->code, "typedef") &&
          !token_is(symbol->name, "_Static_assert")));

    if (!symbol->has_body && *symbol->code != '#' && !is_contract) {
        return;
    }
    site->definitions =
        or_exit(realloc(site->definitions, (site->definition_count + 1) *
                                               sizeof *site->definitions));
    site->definitions[site->definition_count++] = (struct definition){
        .name = or_exit(strndup(symbol->name, symbol->length)),
        .comment = copy_comment(symbol),
        .path = reading->path,
        .line = line_at(reading->source, symbol->name),
        .is_tag = symbol->is_tag,
        .has_body = symbol->has_body,
        .is_contract = is_contract,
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
    strings_list_folder(&site->chapters, text.bytes, "support");
    for (char digit[] = "0"; *digit <= '9'; ++*digit) {
        strings_list_folder(&site->chapters, text.bytes, digit);
    }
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
        load_project_text(site, &text, path);
        visit_symbols(text_string(&text), note_symbol,
                      &(struct reading){site, path, text_string(&text)});
        text_free(&text);
    }
}

void free_definitions(struct site *site)
{
    for (size_t i = 0; i < site->definition_count; i++) {
        free(site->definitions[i].name);
        free(site->definitions[i].comment);
    }
    free(site->definitions);
}

/** Chapter 0 stands alone, and support/ lies under all the others. */
static bool is_in_sight(const char *path, int chapter)
{
    int layer = chapter_of_path(path);

    if (layer == 0 || chapter == 0) {
        return layer == chapter;
    }
    return chapter == NO_CHAPTER || layer <= chapter;
}

const char *find_source(const struct site *site, const char *name, int chapter)
{
    for (size_t i = site->sources.count; i-- > 0;) {
        const char *path = site->sources.items[i];

        if (is_library_file(path) && is_in_sight(path, chapter) &&
            strcmp(file_name(path), name) == 0) {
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
                   chapter_of_path(definition->path) == viewpoint.chapter;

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
        bool only_declares = definition->is_contract && !definition->has_body;

        if (only_declares || definition->is_tag != is_tag ||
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

const struct definition *find_contract(const struct site *site,
                                       const struct definition *definition,
                                       int chapter)
{
    for (size_t i = 0; !definition->is_private && i < site->definition_count;
         i++) {
        const struct definition *other = &site->definitions[i];

        if (other->is_contract && other->is_tag == definition->is_tag &&
            strcmp(other->name, definition->name) == 0 &&
            find_source(site, file_name(other->path), chapter) == other->path) {
            return other;
        }
    }
    return NULL;
}
