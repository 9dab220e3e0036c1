#include "highlight.h"

#include "api_links.h"
#include "spoilers.h"
#include "symbols.h"

#include <ctype.h>
#include <string.h>

static const char shared_keywords[] =
    " break case const continue default do else false for if return static"
    " switch true void while ";
static const char c_keywords[] =
    " NULL _Alignas _Noreturn _Static_assert _Thread_local bool char double"
    " enum extern float goto inline int long short signed sizeof struct typedef"
    " union unsigned volatile ";
static const char javascript_keywords[] =
    " async await catch class export extends finally from function import in"
    " instanceof let new null of this throw try typeof undefined var yield ";

/** Code on its way to HTML. */
struct painter {
    const struct page *page;    /**< Where it will stand. */
    struct viewpoint viewpoint; /**< Whose symbols it means. */
    bool is_c;                  /**< Otherwise it is JavaScript. */
    const char *previous;       /**< The last token that was not a space. */
    struct text html;           /**< The result. */
};

static const char *colour_of(const struct painter *painter, const char *token,
                             const char *end)
{
    if (is_comment(token)) {
        return "comment";
    }
    if (*token == '"' || *token == '\'' || *token == '`') {
        return "string";
    }
    if (!is_word(*token)) {
        return painter->is_c && *token == '#' ? "keyword" : NULL;
    }
    if (isdigit((unsigned char)*token)) {
        return "literal";
    }
    if (*painter->previous == '#' ||
        span_is_among(token, (size_t)(end - token), shared_keywords) ||
        span_is_among(token, (size_t)(end - token),
                      painter->is_c ? c_keywords : javascript_keywords) ||
        (painter->is_c && end - token > 2 && starts_with(end - 2, "_t"))) {
        return "keyword";
    }
    return *end == '(' ? "call" : NULL;
}

/** A plain word could be a local variable, so only these kinds are linked. */
static const struct definition *meaning_of(const struct painter *painter,
                                           const char *token, const char *end)
{
    const char *previous = painter->previous;
    bool is_tag = token_is(previous, "struct") || token_is(previous, "enum");
    bool is_member = *previous == '.' || (*previous == '>' && *end == '(');

    if (!painter->is_c || !is_word(*token) || is_member ||
        !(is_tag || *end == '(' || isupper((unsigned char)*token))) {
        return NULL;
    }
    return find_definition(painter->page->site, painter->viewpoint, token,
                           (size_t)(end - token), is_tag);
}

/** A span never crosses a line end, so the result can be cut into lines. */
static void add_coloured(struct text *html, const char *colour, const char *at,
                         const char *end)
{
    while (at < end) {
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        const char *stop = newline != NULL ? newline : end;

        text_printf(html, "<span class=\"%s\">", colour);
        add_escaped_bytes(html, at, (size_t)(stop - at));
        text_add(html, newline != NULL ? "</span>\n" : "</span>");
        at = stop + (newline != NULL);
    }
}

static void paint_token(struct painter *painter, const char *token,
                        const char *end)
{
    const char *colour = colour_of(painter, token, end);
    const struct definition *definition = meaning_of(painter, token, end);
    bool is_link = open_symbol_link(painter->page, &painter->html, definition);

    if (colour != NULL) {
        add_coloured(&painter->html, colour, token, end);
    } else {
        add_escaped_bytes(&painter->html, token, (size_t)(end - token));
    }
    text_add(&painter->html, is_link ? "</a>" : "");
}

static void paint_lines(const struct page *page, struct strings *lines,
                        const char *code, const char *path, bool is_c)
{
    int chapter = *path != '\0' ? chapter_of_path(path) : page->chapter;
    struct painter painter = {page, {path, chapter}, is_c, "", {0}};

    for (const char *token = code; *token != '\0';) {
        const char *end = skip_token(token);

        paint_token(&painter, token, end);
        if (!isspace((unsigned char)*token)) {
            painter.previous = token;
        }
        token = end;
    }
    strings_split(lines, text_string(&painter.html), "\n");
    text_free(&painter.html);
}

/** Paints one version out of a diff. The other's lines are left empty. */
static void paint_version(const struct page *page, struct strings *painted,
                          const struct strings *lines, const char *marks,
                          const char *path)
{
    struct text code = {0};

    for (size_t i = 0; i < lines->count; i++) {
        const char *line = lines->items[i];
        bool belongs = *line != '\0' && strchr(marks, *line) != NULL;

        text_printf(&code, "%s\n", belongs ? line + 1 : "");
    }
    paint_lines(page, painted, text_string(&code), path,
                !ends_with(path, "js"));
    text_free(&code);
}

static void add_diff_lines(const struct page *page, struct text *html,
                           const struct strings *lines, struct listing listing)
{
    struct strings before = {0};
    struct strings after = {0};

    paint_version(page, &before, lines, " -", listing.old_path);
    paint_version(page, &after, lines, " +", listing.path);
    for (size_t i = 0; i < lines->count; i++) {
        char mark = lines->items[i][0];

        if (mark == '-') {
            text_printf(html, "<del>%s\n</del>", before.items[i]);
        } else if (mark == '+') {
            text_printf(html, "<ins>%s\n</ins>", after.items[i]);
        } else if (mark == '@') {
            text_add(html, "<span class=\"gap\">…\n</span>");
        } else {
            text_printf(html, "<span>%s\n</span>", after.items[i]);
        }
    }
    strings_free(&before);
    strings_free(&after);
}

static const char *console_colour(const char *line)
{
    if (starts_with(line, "$ ")) {
        return "command";
    }
    if (starts_with(line, "# ") || strcmp(line, "...") == 0) {
        return "comment";
    }
    return strstr(line, "    > ") != NULL ? "call" : "output";
}

static void open_numbered_line(struct page *page, struct text *html,
                               const char *path, size_t line)
{
    const struct site *site = page->site;

    for (size_t i = 0; i < site->definition_count; i++) {
        const struct definition *definition = &site->definitions[i];

        if (definition->line == line && definition->has_body &&
            strcmp(definition->path, path) == 0) {
            add_contract_note(page, html, definition);
        }
    }
    text_printf(html, "<span id=\"L%zu\">", line);
}

static void add_lines(struct page *page, struct text *html,
                      const struct strings *lines, struct listing listing)
{
    bool is_c = strcmp(listing.language, "c") == 0;
    struct strings painted = {0};

    if (is_c || strcmp(listing.language, "js") == 0) {
        paint_lines(page, &painted, listing.code, listing.path, is_c);
    }
    for (size_t i = 0; i < lines->count; i++) {
        const char *line = lines->items[i];

        if (listing.is_numbered) {
            open_numbered_line(page, html, listing.path, i + 1);
        }
        if (i < painted.count) {
            text_add(html, painted.items[i]);
        } else if (strcmp(listing.language, "console") == 0) {
            add_coloured(html, console_colour(line), line, strchr(line, '\0'));
        } else {
            add_escaped(html, line);
        }
        text_add(html, listing.is_numbered ? "\n</span>" : "\n");
    }
    strings_free(&painted);
}

void add_listing(struct page *page, struct text *html, struct listing listing)
{
    struct strings lines = {0};

    strings_split(&lines, listing.code, "\n");
    text_add(html, "<pre tabindex=\"0\" class=\"");
    add_escaped(html, listing.language);
    text_add(html, listing.is_numbered ? " numbered\"><code>" : "\"><code>");
    if (strcmp(listing.language, "diff") == 0) {
        add_diff_lines(page, html, &lines, listing);
    } else {
        add_lines(page, html, &lines, listing);
    }
    text_add(html, "</code></pre>");
    strings_free(&lines);
}

void add_file_listing(struct page *page, struct text *html, const char *path,
                      bool is_numbered)
{
    struct text code = {0};

    load_project_text(page->site, &code, path);
    text_add(html, "<figure class=\"listing\">");
    add_listing(page, html,
                (struct listing){.code = text_string(&code),
                                 .language = language_of(path),
                                 .path = path,
                                 .old_path = "",
                                 .is_numbered = is_numbered});
    text_add(html, "</figure>");
    text_free(&code);
}
