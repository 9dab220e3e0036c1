#include "pages.h"

#include <stdlib.h>
#include <string.h>

struct page *page_new(struct site *site, const char *path, const char *title,
                      int chapter)
{
    struct page *page = or_exit(malloc(sizeof *page));

    *page = (struct page){.site = site, .chapter = chapter, .style = "prose"};
    text_add(&page->path, path);
    text_add(&page->title, title);
    replace_all(&page->title, "`", "");
    return page;
}

static void page_free(struct page *page)
{
    text_free(&page->path);
    text_free(&page->title);
    text_free(&page->folder);
    text_free(&page->body);
    text_free(&page->sections);
    text_free(&page->turns);
    strings_free(&page->withheld);
    strings_free(&page->held);
    free(page);
}

void add_address(const struct page *page, struct text *html, const char *path)
{
    for (const char *at = page->path.bytes; *at != '\0'; at++) {
        text_add(html, *at == '/' ? "../" : "");
    }
    add_escaped(html, path);
}

bool is_image(const char *path)
{
    return ends_with(path, ".svg") || ends_with(path, ".png");
}

void add_page_path(struct text *page_path, const char *path)
{
    text_printf(page_path, "%s%s", path, is_image(path) ? "" : ".html");
}

void add_file_address(const struct page *page, struct text *html,
                      const char *path)
{
    struct text file = {0};
    struct text page_path = {0};

    text_add(&file, path);
    /* An exercise's page has its hints, each behind its own fold. */
    replace_all(&file, "/hints.md", "/README.md");
    if (!strings_contain(&page->site->wanted, file.bytes)) {
        strings_add(&page->site->wanted, file.bytes);
    }
    add_page_path(&page_path, file.bytes);
    add_address(page, html, page_path.bytes);
    text_free(&page_path);
    text_free(&file);
}

void add_file_link(const struct page *page, struct text *html, const char *path,
                   const char *label)
{
    text_add(html, "<a href=\"");
    add_file_address(page, html, path);
    text_add(html, "\">");
    add_escaped(html, label);
    text_add(html, "</a>");
}

static const struct part *part_with_anchor(const struct site *site,
                                           const char *anchor)
{
    for (size_t i = 1; *anchor != '\0' && i < site->part_count; i++) {
        const struct part *part = &site->parts[i];

        for (size_t line = part->first; line < part->end; line++) {
            if (strcmp(site->book.anchors.items[line], anchor) == 0) {
                return part;
            }
        }
    }
    return &site->parts[0];
}

void add_target_address(const struct page *page, struct text *html,
                        const char *target)
{
    const char *hash = target + strcspn(target, "#");
    bool is_in_book = page->folder.bytes == NULL;
    struct text path = {0};

    resolve_path(&path, text_string(&page->folder), target);
    if (is_external(target) || (hash == target && !is_in_book)) {
        hash = target;
    } else if (path.length == 0 || strcmp(path.bytes, "book.md") == 0) {
        const char *anchor = hash + (*hash == '#');

        add_address(page, html,
                    part_with_anchor(page->site, anchor)->path.bytes);
    } else if (starts_with(path.bytes, "..")) {
        report(page->site, "%s links outside the project: %s", page->path.bytes,
               target);
    } else {
        add_file_address(page, html, path.bytes);
    }
    add_escaped(html, hash);
    text_free(&path);
}

const char *part_title(const struct site *site, const struct part *part)
{
    return heading_title(site->book.lines.items[part->first]);
}

bool is_divider(const struct site *site, const struct part *part)
{
    return heading_level(&site->book, part->first) == 1;
}

static bool is_page_of(const struct page *page, const struct part *part)
{
    return strcmp(page->path.bytes, part->path.bytes) == 0;
}

static bool belongs_to(const struct page *page, const struct part *part)
{
    return part->chapter != NO_CHAPTER && part->chapter == page->chapter;
}

/** "4. The next tick" and "Appendix D. Glossary" hang their "4" and "D". */
static void add_navigation_label(struct text *html, const char *title)
{
    const char *mark = title + (starts_with(title, "Appendix ") ? 9 : 0);
    const char *dot = strstr(mark, ". ");

    text_add(html, "<span class=\"number\">");
    add_escaped_bytes(html, mark, dot != NULL ? (size_t)(dot - mark) : 0);
    text_add(html, "</span> ");
    add_escaped(html, dot != NULL ? dot + 2 : title);
}

static void add_navigation_item(const struct page *page, struct text *html,
                                const char *path, const char *title,
                                bool is_current)
{
    text_add(html, "<li><a href=\"");
    add_address(page, html, path);
    text_add(html, is_current ? "\" aria-current=\"true\">" : "\">");
    add_navigation_label(html, title);
    text_add(html, "</a>");
    if (strcmp(path, page->path.bytes) == 0 && page->sections.length > 0) {
        text_printf(html, "<ul>%s</ul>", page->sections.bytes);
    }
    text_add(html, "</li>\n");
}

static void add_navigation_divider(const struct page *page, struct text *html,
                                   const struct part *part)
{
    text_add(html, "<li class=\"divider\"><a href=\"");
    add_address(page, html, part->path.bytes);
    text_add(html,
             is_page_of(page, part) ? "\" aria-current=\"true\">" : "\">");
    add_escaped(html, part_title(page->site, part));
    text_add(html, "</a></li>\n");
}

static void add_navigation(const struct page *page, struct text *html)
{
    const struct site *site = page->site;

    add_navigation_item(page, html, PLAYGROUND_PAGE, "Playground",
                        strcmp(page->path.bytes, PLAYGROUND_PAGE) == 0);
    add_navigation_item(page, html, DRILL_PAGE, "Drill",
                        strcmp(page->path.bytes, DRILL_PAGE) == 0);
    for (size_t i = 1; i < site->part_count; i++) {
        const struct part *part = &site->parts[i];

        if (is_divider(site, part)) {
            add_navigation_divider(page, html, part);
        } else {
            add_navigation_item(
                page, html, part->path.bytes, part_title(site, part),
                belongs_to(page, part) || is_page_of(page, part));
        }
    }
    add_navigation_item(page, html, REFERENCE_PAGE, "Library reference",
                        starts_with(page->path.bytes, "reference/"));
}

void add_turn(struct text *html, const char *relation, const char *address,
              const char *title)
{
    const char *label = strcmp(relation, "prev") == 0   ? "Previous"
                        : strcmp(relation, "next") == 0 ? "Next"
                                                        : "Back to";

    text_printf(html, "<a rel=\"%s\" href=\"%s\"><small>%s</small> ", relation,
                address, label);
    for (; *title != '\0'; title++) {
        add_escaped_bytes(html, title, *title != '`');
    }
    text_add(html, "</a>");
}

static void add_turn_to_part(const struct page *page, struct text *html,
                             const struct part *part, const char *relation)
{
    struct text address = {0};

    add_address(page, &address, part->path.bytes);
    add_turn(html, relation, address.bytes, part_title(page->site, part));
    text_free(&address);
}

static void add_page_turns(const struct page *page, struct text *html)
{
    const struct site *site = page->site;

    for (size_t i = 0; i < site->part_count; i++) {
        const struct part *part = &site->parts[i];

        if (is_page_of(page, part)) {
            if (i > 0) {
                add_turn_to_part(page, html, part - 1, "prev");
            }
            if (i + 1 < site->part_count) {
                add_turn_to_part(page, html, part + 1, "next");
            }
        } else if (belongs_to(page, part)) {
            add_turn_to_part(page, html, part, "up");
        }
    }
}

static void fill_slot(const struct page *page, struct text *html,
                      const char *slot)
{
    if (starts_with(slot, "{{root}}")) {
        add_address(page, html, "");
    } else if (starts_with(slot, "{{title}}")) {
        add_escaped(html, page->title.bytes);
        text_add(html,
                 is_page_of(page, page->site->parts) ? "" : " · Loopbook");
    } else if (starts_with(slot, "{{style}}")) {
        text_add(html, page->style);
    } else if (starts_with(slot, "{{navigation}}")) {
        add_navigation(page, html);
    } else if (starts_with(slot, "{{turns}}") && page->turns.length > 0) {
        text_add(html, page->turns.bytes);
    } else if (starts_with(slot, "{{turns}}")) {
        add_page_turns(page, html);
    } else {
        text_add(html, text_string(&page->body));
    }
}

void page_publish(struct page *page)
{
    struct site *site = page->site;
    struct text html = {0};
    const char *at = text_string(&site->shell);

    for (const char *slot; (slot = strstr(at, "{{")) != NULL;) {
        text_append(&html, at, (size_t)(slot - at));
        fill_slot(page, &html, slot);
        at = slot + strcspn(slot, "}");
        at += strspn(at, "}");
    }
    text_add(&html, at);
    save(site, &html, site->output, page->path.bytes);
    text_free(&html);
    page_free(page);
}
