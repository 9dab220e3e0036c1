#include "book.h"

#include "api_links.h"
#include "blocks.h"
#include "doxygen.h"
#include "pages.h"
#include "prose.h"
#include "spoilers.h"

#include <stdlib.h>
#include <string.h>

static bool is_contents(const struct site *site, size_t line)
{
    return strcmp(site->book.anchors.items[line], "contents") == 0;
}

/** Returns the line of the next `#` or `##` heading after `line`, or the count.
 */
static size_t end_of_part(const struct markdown *book, size_t line)
{
    do {
        line++;
    } while (line < book->lines.count && heading_level(book, line) != 1 &&
             heading_level(book, line) != 2);
    return line;
}

static void add_part(struct site *site, size_t first, size_t end)
{
    struct part *part = &site->parts[site->part_count++];

    *part = (struct part){.first = first, .end = end};
    part->chapter = chapter_at(&site->book, first);
    text_printf(&part->path, "%s.html",
                first == 0 ? "index" : site->book.anchors.items[first]);
}

bool read_book(struct site *site)
{
    struct markdown *book = &site->book;
    struct text source = {0};
    bool found = load_project_text(site, &source, "book.md");

    markdown_parse(book, text_string(&source));
    text_free(&source);
    if (found && (book->lines.count == 0 || heading_level(book, 0) != 1)) {
        report(site, "book.md must start with its title, as \"# Title\"");
        return false;
    }
    site->parts = or_exit(calloc(book->lines.count + 1, sizeof *site->parts));
    for (size_t i = 0; i < book->lines.count; i = end_of_part(book, i)) {
        if (!is_contents(site, i)) {
            add_part(site, i, end_of_part(book, i));
        }
    }
    return found;
}

void free_book(struct site *site)
{
    for (size_t i = 0; i < site->part_count; i++) {
        text_free(&site->parts[i].path);
    }
    free(site->parts);
    markdown_free(&site->book);
}

/** "4. The next tick" becomes "Chapter 4" above "The next tick". */
static void add_title(struct page *page, const struct part *part)
{
    const char *title = part_title(page->site, part);
    const char *dot = strstr(title, ". ");
    struct text html = {0};

    text_add(&html, "<header>");
    if (dot != NULL) {
        text_printf(&html, "<p class=\"kicker\">%s",
                    part->chapter != NO_CHAPTER ? "Chapter " : "");
        add_escaped_bytes(&html, title, (size_t)(dot - title));
        text_add(&html, "</p>");
    }
    text_printf(&html, "<h1 id=\"%s\">",
                page->site->book.anchors.items[part->first]);
    add_prose_html(page, &html, dot != NULL ? dot + 2 : title);
    text_add(&html, "</h1></header>");
    hold_block(page, html.bytes);
    text_free(&html);
}

static void add_chapter_api(struct page *page)
{
    struct text html = {0};

    add_section(page, "api", "This chapter’s code");
    add_file_table(page, &html, page->chapter);
    hold_block(page, html.bytes);
    text_free(&html);
}

/** The contents go on the front page, wherever book.md has them. */
static void add_contents(struct page *page)
{
    const struct markdown *book = &page->site->book;

    for (size_t i = 0; i < book->lines.count; i = end_of_part(book, i)) {
        if (is_contents(page->site, i)) {
            add_blocks(page, book, i, end_of_part(book, i));
        }
    }
}

/** The front page's ways in lead to the first chapter and the playground. */
static void add_welcome(struct page *page)
{
    const struct site *site = page->site;
    struct text html = {0};
    size_t first = 0;

    while (first + 1 < site->part_count &&
           site->parts[first].chapter == NO_CHAPTER) {
        first++;
    }
    load(page->site, &html, LOOPBOOK_SITE_FOLDER, "shell/welcome.html");
    replace_all(&html, "{{first-chapter}}", site->parts[first].path.bytes);
    hold_block(page, text_string(&html));
    text_free(&html);
}

/** A page under a `#` heading lists what stands under it. */
static void add_chapter_list(struct page *page, size_t index)
{
    const struct site *site = page->site;
    struct text list = {0};

    while (++index < site->part_count &&
           !is_divider(site, &site->parts[index])) {
        const struct part *part = &site->parts[index];

        text_printf(&list, "- [%s](#%s)\n", part_title(site, part),
                    site->book.anchors.items[part->first]);
    }
    add_markdown(page, text_string(&list));
    text_free(&list);
}

void draft_book(struct site *site)
{
    for (size_t i = 0; i < site->part_count; i++) {
        const struct part *part = &site->parts[i];
        struct page *page = page_new(site, part->path.bytes,
                                     part_title(site, part), part->chapter);

        withhold_answers(page, part->chapter);
        add_title(page, part);
        add_blocks(page, &site->book, part->first + 1, part->end);
        if (i == 0) {
            page->style = "prose front";
            add_welcome(page);
            add_contents(page);
        } else if (is_divider(site, part)) {
            page->style = "prose divider";
            add_chapter_list(page, i);
        } else if (part->chapter != NO_CHAPTER) {
            add_chapter_api(page);
        }
        add_draft(page);
    }
}
