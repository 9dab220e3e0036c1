#include "blocks.h"

#include "highlight.h"
#include "pages.h"
#include "playground.h"
#include "prose.h"
#include "search.h"
#include "spoilers.h"
#include "step_through.h"

#include <string.h>

/** Some lines being read. */
struct reader {
    struct page *page;               /**< Where they go. */
    const struct markdown *markdown; /**< Where they are from. */
    size_t line;                     /**< The next to read. */
    size_t end;                      /**< The one after the last. */
    struct strings directive;        /**< The words of the one in force. */
    struct text caption;             /**< HTML for the next listing. */
};

static const char *next_line(const struct reader *reader)
{
    return reader->line < reader->end
               ? reader->markdown->lines.items[reader->line]
               : "";
}

static bool is_under(const struct reader *reader, const char *directive)
{
    return reader->directive.count > 0 &&
           strcmp(reader->directive.items[0], directive) == 0;
}

static void add_heading(struct page *page, int level, const char *anchor,
                        const char *title)
{
    struct text html = {0};

    text_printf(&html, "<h%d id=\"%s\">", level, anchor);
    add_prose_html(page, &html, title);
    text_printf(&html, "</h%d>", level);
    hold_block(page, html.bytes);
    text_free(&html);
}

void add_section(struct page *page, const char *anchor, const char *title)
{
    struct text plain = {0};

    add_heading(page, 2, anchor, title);
    text_add(&plain, title);
    replace_all(&plain, "`", "");
    text_printf(&page->sections, "<li><a href=\"#%s\">", anchor);
    add_escaped(&page->sections, plain.bytes);
    text_add(&page->sections, "</a></li>");
    text_free(&plain);
}

/** Each part of the book is a page, so its headings move up a level. */
static void read_heading(struct reader *reader)
{
    const struct markdown *markdown = reader->markdown;
    const char *anchor = markdown->anchors.items[reader->line];
    const char *title = heading_title(next_line(reader));
    int level = heading_level(markdown, reader->line++);

    level -= markdown == &reader->page->site->book && level > 2;
    if (level == 2) {
        add_section(reader->page, anchor, title);
    } else {
        add_heading(reader->page, level, anchor, title);
    }
}

static void hold_listing(struct page *page, struct listing listing,
                         const char *caption)
{
    struct text html = {0};
    struct text link = {0};

    if (strcmp(listing.language, "js") == 0) {
        add_playground_link(page, &link, listing.code, listing.path);
    }
    text_add(&html, "<figure class=\"listing\"");
    add_taught_names(&html, listing);
    text_add(&html, ">");
    if (*caption != '\0' || link.length > 0) {
        text_printf(&html, "<figcaption>%s%s</figcaption>", caption,
                    text_string(&link));
    }
    add_listing(page, &html, listing);
    text_add(&html, "</figure>");
    hold_block(page, html.bytes);
    text_free(&link);
    text_free(&html);
}

static void read_fence(struct reader *reader)
{
    const char *opening = next_line(reader);
    size_t indent = strspn(opening, " ");
    struct text code = {0};
    struct listing listing = {"", fence_language(opening), "", "", false};

    while (reader->markdown->kinds[++reader->line] == LINE_CODE) {
        const char *line = next_line(reader);

        text_printf(&code, "%s\n",
                    line + (strspn(line, " ") >= indent ? indent : 0));
    }
    reader->line++;
    listing.code = text_string(&code);
    if (is_under(reader, "listing") && reader->directive.count > 1) {
        listing.path = reader->directive.items[1];
    } else if (is_under(reader, "diff") && reader->directive.count > 2) {
        listing.old_path = reader->directive.items[1];
        listing.path = reader->directive.items[2];
    }
    hold_listing(reader->page, listing, text_string(&reader->caption));
    text_free(&reader->caption);
    text_free(&code);
}

static void read_caption(struct reader *reader)
{
    struct text *caption = &reader->caption;

    if (!is_under(reader, "step")) {
        add_prose_html(reader->page, caption, next_line(reader));
        replace_all(caption, "sub>", "span>");
    }
    reader->line++;
}

static void read_comment(struct reader *reader)
{
    strings_free(&reader->directive);
    parse_directive(next_line(reader), &reader->directive);
    if (is_under(reader, "step") && reader->directive.count > 1) {
        add_step_through(reader->page, reader->directive.items + 1);
    } else if (is_under(reader, "build") && reader->directive.count > 1) {
        release_answer(reader->page, reader->directive.items[1]);
    }
    while (reader->line < reader->end && !strstr(next_line(reader), "-->")) {
        reader->line++;
    }
    reader->line++;
}

static void read_quotation(struct reader *reader)
{
    struct text inside = {0};

    for (const char *line; *(line = next_line(reader)) == '>'; reader->line++) {
        text_printf(&inside, "%s\n", line + 1 + (line[1] == ' '));
    }
    hold_block(reader->page, "<blockquote>");
    add_markdown(reader->page, text_string(&inside));
    hold_block(reader->page, "</blockquote>");
    text_free(&inside);
}

static bool is_fold_tag(const char *line)
{
    return starts_with(line, "<details") || starts_with(line, "</details") ||
           starts_with(line, "<summary");
}

static void read_fold_tag(struct reader *reader)
{
    struct text html = {0};

    add_prose_html(reader->page, &html, next_line(reader));
    hold_block(reader->page, html.bytes);
    text_free(&html);
    reader->line++;
}

/** Returns the length of a list item's indent and mark, or 0. */
static size_t list_mark_length(const char *line)
{
    const char *mark = line + strspn(line, " ");
    size_t digits = strspn(mark, "0123456789");
    bool is_item = digits > 0
                       ? starts_with(mark + digits, ". ")
                       : starts_with(mark, "- ") || starts_with(mark, "* ");

    return is_item ? (size_t)(mark - line) + digits + 2 : 0;
}

/** A wrapped line that happens to start with "4. " starts no list. */
static bool continues(const struct reader *reader, bool is_item)
{
    const char *line = next_line(reader);
    bool starts_item =
        list_mark_length(line) > 0 &&
        (is_item || strchr("-*", *line) || starts_with(line, "1. "));

    return !is_blank(line) && !starts_item && !is_fold_tag(line) &&
           *line != '|' && *line != '>' && !starts_with(line, "<!--") &&
           reader->markdown->kinds[reader->line] == LINE_PROSE &&
           heading_level(reader->markdown, reader->line) == 0;
}

/** Reads a paragraph, a list item or a table row, as one line. */
static void read_paragraph(struct reader *reader)
{
    const char *first = next_line(reader);
    size_t mark = list_mark_length(first);
    struct text joined = {0};

    text_append(&reader->page->body, first, mark);
    text_add(&joined, first + mark);
    for (reader->line++; continues(reader, mark > 0); reader->line++) {
        const char *line = next_line(reader);

        text_printf(&joined, " %s", line + strspn(line, " "));
    }
    add_prose(reader->page, joined.bytes);
    text_add(&reader->page->body, "\n");
    text_free(&joined);
}

static void read_block(struct reader *reader)
{
    const char *line = next_line(reader);

    if (*line == '>') {
        read_quotation(reader);
    } else if (reader->markdown->kinds[reader->line] == LINE_FENCE_OPEN) {
        read_fence(reader);
    } else if (heading_level(reader->markdown, reader->line) > 0) {
        read_heading(reader);
    } else if (starts_with(line, "<!--")) {
        read_comment(reader);
    } else if (starts_with(line, "<sub>") && reader->directive.count > 1) {
        read_caption(reader);
    } else if (is_fold_tag(line)) {
        read_fold_tag(reader);
    } else if (is_blank(line)) {
        text_add(&reader->page->body, "\n");
        reader->line++;
    } else {
        read_paragraph(reader);
    }
}

void add_blocks(struct page *page, const struct markdown *markdown,
                size_t first, size_t end)
{
    struct reader reader = {
        .page = page, .markdown = markdown, .line = first, .end = end};

    while (reader.line < end) {
        read_block(&reader);
    }
    strings_free(&reader.directive);
    text_free(&reader.caption);
}

void add_markdown(struct page *page, const char *source)
{
    struct markdown markdown;

    markdown_parse(&markdown, source);
    add_blocks(page, &markdown, 0, markdown.lines.count);
    markdown_free(&markdown);
}
