#include "search.h"

#include "api_links.h"
#include "symbols.h"

#include <string.h>

#define TEACHES "data-teaches=\""

/** As `SearchEntry` in shell/search.js. A member that is NULL is empty. */
struct entry {
    const char *title;   /**< A heading, or a symbol. */
    const char *place;   /**< The page or file that holds it. */
    const char *address; /**< From the site's root. */
    const char *text;    /**< Its prose. */
    const char *teaches; /**< The names that its listings define. */
    const char *code;    /**< Each word of its listings, once. */
};

static void add_entry(struct site *site, struct entry entry)
{
    const char *const members[][2] = {
        {"{title:", entry.title},     {",place:", entry.place},
        {",address:", entry.address}, {",text:", entry.text},
        {",teaches:", entry.teaches}, {",code:", entry.code}};

    for (size_t i = 0; i < sizeof members / sizeof *members; i++) {
        add_json_string(&site->search_index, members[i][0],
                        members[i][1] != NULL ? members[i][1] : "");
    }
    text_add(&site->search_index, "},\n");
}

static void add_defined_name(void *context, const struct symbol *symbol)
{
    if (symbol->has_body) {
        text_printf(context, " %.*s", (int)symbol->length, symbol->name);
    }
}

void add_taught_names(struct text *html, struct listing listing)
{
    bool is_diff = strcmp(listing.language, "diff") == 0;
    struct strings lines = {0};
    struct text code = {0};

    strings_split(&lines, listing.code, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];

        if (!is_diff || *line != '-') {
            text_printf(&code, "%s\n", line + (is_diff && *line != '\0'));
        }
    }
    if (is_diff || strcmp(listing.language, "c") == 0) {
        text_add(html, " " TEACHES);
        visit_symbols(text_string(&code), add_defined_name, html);
        text_add(html, "\"");
    }
    text_free(&code);
    strings_free(&lines);
}

static const char *after(const char *at, const char *mark)
{
    const char *found = strstr(at, mark);

    return found != NULL ? found + strlen(mark) : strchr(at, '\0');
}

/** Returns what follows a fold or a desk, if one begins here. */
static const char *skip_answer(const char *at)
{
    if (starts_with(at, "<section class=\"desk")) {
        return after(at, "</section>");
    }
    if (!starts_with(at, "<details")) {
        return at;
    }
    for (at++; *at != '\0' && !starts_with(at, "</details>");) {
        at = starts_with(at, "<details") ? skip_answer(at) : at + 1;
    }
    return after(at, "</details>");
}

/** Takes the words of some HTML, without listings, traces or folded answers. */
static void add_words(struct text *words, const char *at, const char *end)
{
    static const char *const entities[][2] = {
        {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&amp;", "&"}};

    while (at < end) {
        if (skip_answer(at) != at) {
            at = skip_answer(at);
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

static void add_word_once(struct text *words, const char *word, size_t length)
{
    if (length > 3 && !span_is_among(word, length, text_string(words))) {
        text_printf(words, " %.*s", (int)length, word);
    }
}

/** Takes what each listing in some HTML defines, and the words that it uses. */
static void add_listings(struct text *teaches, struct text *code,
                         const char *at, const char *end)
{
    bool is_in_listing = false;

    while (at < end) {
        const char *word = at;

        if (skip_answer(at) != at) {
            at = skip_answer(at);
        } else if (starts_with(at, "<figure class=\"listing\" " TEACHES)) {
            at = after(at, TEACHES);
            text_append(teaches, at, strcspn(at, "\""));
        } else if (*at == '<' || *at == '&') {
            is_in_listing = starts_with(at, "<pre tabindex") ||
                            (is_in_listing && !starts_with(at, "</pre"));
            at = after(at, *at == '<' ? ">" : ";");
        } else {
            at = is_word(*at) ? skip_token(at) : at + 1;
            add_word_once(code, word, is_in_listing ? (size_t)(at - word) : 0);
        }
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
    struct text teaches = {0};
    struct text code = {0};

    text_add(&address, page->path.bytes);
    if (is_opening) {
        text_add(&title, page->title.bytes);
    } else {
        const char *anchor = after(start, "id=\"");

        text_printf(&address, "#%.*s", (int)strcspn(anchor, "\""), anchor);
        add_words(&title, start, content);
    }
    add_words(&words, content < end ? content : start, end);
    add_listings(&teaches, &code, start, end);
    add_entry(page->site,
              (struct entry){title.bytes, is_opening ? "" : page->title.bytes,
                             address.bytes, words.bytes, teaches.bytes,
                             code.bytes});
    text_free(&code);
    text_free(&teaches);
    text_free(&title);
    text_free(&address);
    text_free(&words);
}

void index_sections(const struct page *page)
{
    if (starts_with(page->path.bytes, "solutions/")) {
        return;
    }
    for (const char *start = text_string(&page->body); *start != '\0';) {
        const char *end = start + 1;

        while (*end != '\0' && !starts_with(end, "<h2 id=")) {
            end = skip_answer(end) != end ? skip_answer(end) : end + 1;
        }
        index_section(page, start, end);
        start = end;
    }
}

/** A public name leads to its entry in the reference, and another to its code.
 */
static void index_definition(struct site *site,
                             const struct definition *definition)
{
    const struct definition *contract =
        find_contract(site, definition, NO_CHAPTER);
    const struct definition *shown = contract != NULL ? contract : definition;
    struct text address = {0};
    struct text place = {0};

    if (contract != NULL) {
        add_contract_path(&address, contract, NO_CHAPTER);
        text_printf(&place, "API of %s", file_name(contract->path));
    } else {
        text_printf(&address, "%s.html#L%zu", shown->path, shown->line);
        text_add(&place, shown->path);
    }
    if (!strings_contain(&site->answers, shown->path)) {
        add_entry(site, (struct entry){.title = shown->name,
                                       .place = place.bytes,
                                       .address = address.bytes,
                                       .text = shown->comment});
    }
    text_free(&place);
    text_free(&address);
}

/** Each name comes once: as the finished library has it. */
static bool is_worth_finding(const struct site *site,
                             const struct definition *definition)
{
    const char *path = definition->path;

    return (definition->has_body || !definition->is_contract) &&
           find_source(site, file_name(path), NO_CHAPTER) == path &&
           !ends_with(path, "/main.c") &&
           !starts_with(definition->name, "LOOPBOOK_");
}

void write_search_index(struct site *site)
{
    struct text script = {0};

    for (size_t i = 0; i < site->definition_count; i++) {
        if (is_worth_finding(site, &site->definitions[i])) {
            index_definition(site, &site->definitions[i]);
        }
    }
    text_printf(&script, "var searchIndex = [\n%s];\n",
                text_string(&site->search_index));
    save(site, &script, site->output, "search-index.js");
    text_free(&script);
}
