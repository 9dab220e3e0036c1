#include "prose.h"

#include "definitions.h"
#include "pages.h"
#include "spoilers.h"
#include "symbols.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A stand-in is this word, the index of what it stands for, and a letter. */
#define STAND_IN "Xheld"

void hold(struct page *page, const char *html)
{
    text_printf(&page->body, STAND_IN "%zuX", page->held.count);
    strings_add(&page->held, html);
}

void hold_block(struct page *page, const char *html)
{
    text_printf(&page->body, "\n\n" STAND_IN "%zuB\n\n", page->held.count);
    strings_add(&page->held, html);
}

/** Drops the paragraph that Doxygen put round a block. Returns what follows. */
static const char *unwrap(struct text *html, const char *after)
{
    const char *close = after + strspn(after, " \n");

    if (!ends_with(html->bytes, "<p>") || !starts_with(close, "</p>")) {
        return after;
    }
    html->length -= strlen("<p>");
    return close + strlen("</p>");
}

void restore_held(struct page *page, const char *html)
{
    text_free(&page->body);
    for (const char *found; (found = strstr(html, STAND_IN)) != NULL;) {
        char *letter;
        size_t index = strtoul(found + strlen(STAND_IN), &letter, 10);

        text_append(&page->body, html, (size_t)(found - html));
        html = *letter == 'B' ? unwrap(&page->body, letter + 1) : letter + 1;
        text_add(&page->body, page->held.items[index]);
    }
    text_add(&page->body, html);
}

/** A paragraph being read. */
struct scan {
    struct page *page; /**< Where it stands. */
    const char *start; /**< Its first character. */
    const char *at;    /**< The next to read. */
    struct link link;  /**< The next link, or the one being read. */
    bool has_link;     /**< Whether there is one. */
    bool is_strong;    /**< Whether a `**` is open. */
    bool is_stressed;  /**< Whether a `*` or `_` is open. */
};

/** Short words such as `loop` and `fire` are too often just words. */
static const struct definition *meaning_of(const struct page *page,
                                           const char *code)
{
    bool is_tag = token_is(code, "struct") || token_is(code, "enum");
    const char *name = is_tag ? code + strcspn(code, " ") : code;

    name += *name == ' ';
    const char *end = skip_token(name);
    size_t length = (size_t)(end - name);
    bool is_name = is_tag || *end == '(' || memchr(name, '_', length) != NULL;

    if (!is_name || !(*end == '\0' || strcmp(end, "()") == 0)) {
        return NULL;
    }
    return find_definition(page->site, (struct viewpoint){NULL, page->chapter},
                           name, length, is_tag);
}

static void read_code_span(struct scan *scan, struct text *html)
{
    size_t ticks = strspn(scan->at, "`");
    const char *start = scan->at + ticks;
    const char *end = skip_code_span(scan->at);
    size_t length = end > start ? (size_t)(end - start) - ticks : 0;
    char *code = or_exit(strndup(start, length));
    bool is_label = scan->has_link && scan->at >= scan->link.label;
    const struct definition *definition =
        is_label ? NULL : meaning_of(scan->page, code);
    bool is_link = open_symbol_link(scan->page, html, definition);

    text_add(html, "<code>");
    add_escaped(html, code);
    replace_all(html, "\\|", "|");
    text_add(html, is_link ? "</code></a>" : "</code>");
    scan->at = end;
    free(code);
}

static void add_link_address(const struct scan *scan, struct text *html)
{
    char *target = or_exit(strndup(scan->link.target, scan->link.length));

    add_target_address(scan->page, html, target);
    free(target);
}

static void leave_link(struct scan *scan)
{
    scan->at = scan->link.end;
    scan->has_link = find_link(scan->at, &scan->link);
}

/** A tap ticks the hidden box, and the stylesheet then enlarges the image. */
static void read_image(struct scan *scan, struct text *html)
{
    const struct link *link = &scan->link;

    text_add(html, "<label class=\"figure\"><input type=\"checkbox\" "
                   "aria-label=\"Enlarge\"><img src=\"");
    add_link_address(scan, html);
    text_add(html, "\" alt=\"");
    add_escaped_bytes(html, link->label,
                      (size_t)(link->target - link->label) - strlen("]("));
    text_add(html, "\"></label>");
    leave_link(scan);
}

static bool read_link_mark(struct scan *scan, struct text *html)
{
    if (!scan->has_link) {
        return false;
    }
    if (starts_with(scan->at, "![") && scan->at + 2 == scan->link.label) {
        read_image(scan, html);
    } else if (*scan->at == '[' && scan->at + 1 == scan->link.label) {
        text_add(html, "<a href=\"");
        add_link_address(scan, html);
        text_add(html, "\">");
        scan->at++;
    } else if (scan->at + 2 == scan->link.target) {
        text_add(html, "</a>");
        leave_link(scan);
    }
    return html->length > 0;
}

static bool read_tag(struct scan *scan, struct text *html)
{
    static const char *const tags[] = {"details", "summary", "sub", "sup",
                                       "kbd",     "br",      "b",   "code"};
    const char *name = scan->at + 1 + (scan->at[1] == '/');

    for (size_t i = 0; i < sizeof tags / sizeof *tags; i++) {
        if (token_is(name, tags[i]) && name[strlen(tags[i])] == '>') {
            const char *end = name + strlen(tags[i]) + 1;

            text_append(html, scan->at, (size_t)(end - scan->at));
            scan->at = end;
            return true;
        }
    }
    return false;
}

static bool follows_one_of(const struct scan *scan, const char *characters)
{
    return scan->at == scan->start || strchr(characters, scan->at[-1]) != NULL;
}

/** Doxygen's own emphasis fails next to punctuation, so it gets none. */
static bool read_emphasis(struct scan *scan, struct text *html)
{
    const char *mark = starts_with(scan->at, "**") ? "**"
                       : *scan->at == '*'          ? "*"
                                                   : "_";
    const char *after = scan->at + strlen(mark);
    bool is_strong = mark[1] != '\0';
    bool *is_open = is_strong ? &scan->is_strong : &scan->is_stressed;
    bool opens = follows_one_of(scan, " \n([\"*>|") && *after != ' ' &&
                 strstr(after, mark) != NULL;
    bool closes =
        !follows_one_of(scan, " \n") && (*mark == '*' || !is_word(*after));

    if (*is_open ? !closes : !opens) {
        return false;
    }
    text_printf(html, "<%s%s>", *is_open ? "/" : "",
                is_strong ? "strong" : "em");
    *is_open = !*is_open;
    scan->at = after;
    return true;
}

static void read_quote(struct scan *scan, struct text *html)
{
    const char *at = scan->at;

    while (at > scan->start && at[-1] == '*') {
        at--;
    }
    bool opens = at == scan->start || strchr(" ([", at[-1]) != NULL;

    if (*scan->at++ == '"') {
        text_add(html, opens ? "“" : "”");
    } else {
        text_add(html, opens ? "‘" : "’");
    }
}

static bool is_command(const char *at)
{
    return strchr("\\@%#$&<>[]{}~*_", *at) != NULL || starts_with(at, "::") ||
           (starts_with(at, "--") && at[2] != '-' && isalpha(at[2] & 0x7F)) ||
           starts_with(at, STAND_IN);
}

/** Reads what must become HTML, if that is next. */
static bool read_markup(struct scan *scan, struct text *html)
{
    const char *at = scan->at;

    if (read_link_mark(scan, html) || (*at == '<' && read_tag(scan, html)) ||
        ((*at == '*' || *at == '_') && read_emphasis(scan, html))) {
        return true;
    }
    if (*at == '`') {
        read_code_span(scan, html);
    } else if (*at == '"' || *at == '\'') {
        read_quote(scan, html);
    } else if (*at == '\\' && ispunct((unsigned char)at[1])) {
        add_escaped_bytes(html, at + 1, 1);
        scan->at += 2;
    } else if (is_command(at)) {
        add_escaped_bytes(html, scan->at++, 1);
    }
    return html->length > 0;
}

/** With no `finished` to append to, it appends to the body. */
static void convert(struct page *page, struct text *finished,
                    const char *markdown)
{
    struct scan scan = {.page = page, .start = markdown, .at = markdown};

    scan.has_link = find_link(markdown, &scan.link);
    while (*scan.at != '\0') {
        struct text html = {0};

        if (!read_markup(&scan, &html)) {
            text_append(finished ? finished : &page->body, scan.at++, 1);
        } else if (finished != NULL) {
            text_add(finished, html.bytes);
        } else {
            hold(page, html.bytes);
        }
        text_free(&html);
    }
}

void add_prose(struct page *page, const char *markdown)
{
    convert(page, NULL, markdown);
}

void add_prose_html(struct page *page, struct text *html, const char *markdown)
{
    convert(page, html, markdown);
}
