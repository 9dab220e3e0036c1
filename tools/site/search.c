#include "search.h"

#include "definitions.h"

#include <string.h>

static void add_json_string(struct text *json, const char *string)
{
    text_add(json, "\"");
    for (; *string != '\0'; string++) {
        text_add(json, *string == '"' || *string == '\\' ? "\\" : "");
        text_append(json, (unsigned char)*string < ' ' ? " " : string, 1);
    }
    text_add(json, "\"");
}

/** `fields` are the title, the place, the address and the text. */
static void add_entry(struct site *site, const char *const fields[4])
{
    static const char *const keys[] = {
        "{title:", ",place:", ",address:", ",text:"};

    for (int i = 0; i < 4; i++) {
        text_add(&site->search_index, keys[i]);
        add_json_string(&site->search_index, fields[i]);
    }
    text_add(&site->search_index, "},\n");
}

static const char *after(const char *at, const char *mark)
{
    const char *found = strstr(at, mark);

    return found != NULL ? found + strlen(mark) : strchr(at, '\0');
}

/** Takes the words of some HTML, without listings, traces or folded answers. */
static void add_words(struct text *words, const char *at, const char *end)
{
    static const char *const entities[][2] = {
        {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&amp;", "&"}};

    while (at < end) {
        if (starts_with(at, "<details")) {
            at = after(at, "</details>");
        } else if (*at == '<') {
            at = after(at, starts_with(at, "<figure") ? "</figure>" : ">");
        } else {
            text_append(words, at++, 1);
        }
    }
    for (size_t i = 0; i < sizeof entities / sizeof *entities; i++) {
        replace_all(words, entities[i][0], entities[i][1]);
    }
}

static void index_section(const struct page *page, const char *start,
                          const char *end)
{
    bool is_opening = !starts_with(start, "<h2 ");
    const char *content = after(start, is_opening ? "</h1>" : "</h2>");
    struct text title = {0};
    struct text address = {0};
    struct text words = {0};

    text_add(&address, page->path.bytes);
    if (is_opening) {
        text_add(&title, page->title.bytes);
    } else {
        const char *anchor = after(start, "id=\"");

        text_printf(&address, "#%.*s", (int)strcspn(anchor, "\""), anchor);
        add_words(&title, start, content);
    }
    add_words(&words, content < end ? content : start, end);
    add_entry(page->site,
              (const char *[]){title.bytes, is_opening ? "" : page->title.bytes,
                               address.bytes, words.bytes});
    text_free(&title);
    text_free(&address);
    text_free(&words);
}

void index_sections(const struct page *page)
{
    for (const char *start = text_string(&page->body); *start != '\0';) {
        const char *next = strstr(start + 1, "<h2 id=");
        const char *end = next != NULL ? next : strchr(start, '\0');

        index_section(page, start, end);
        start = end;
    }
}

static void index_definition(struct site *site,
                             const struct definition *definition)
{
    struct text address = {0};

    text_printf(&address, "%s.html#L%zu", definition->path, definition->line);
    add_entry(site, (const char *[]){definition->name, definition->path,
                                     address.bytes, ""});
    text_free(&address);
}

void write_search_index(struct site *site)
{
    struct text script = {0};

    for (size_t i = 0; i < site->definition_count; i++) {
        const struct definition *definition = &site->definitions[i];

        if (is_library_file(definition->path) &&
            !ends_with(definition->path, "/main.c") &&
            !starts_with(definition->name, "LOOPBOOK_")) {
            index_definition(site, definition);
        }
    }
    text_printf(&script, "var searchIndex = [\n%s];\n",
                text_string(&site->search_index));
    save(site, &script, site->output, "search-index.js");
    text_free(&script);
}
