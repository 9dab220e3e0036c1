#include "links.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool file_has_anchor(const char *path, const char *anchor)
{
    struct markdown markdown;
    bool found = markdown_load(&markdown, path) == 0 &&
                 strings_contain(&markdown.anchors, anchor);

    markdown_free(&markdown);
    return found;
}

/** A draft is to become part of the book, so it may use the book's anchors. */
static bool page_has_anchor(const struct page *page, const char *anchor)
{
    struct text book = {0};

    text_printf(&book, "%s/book.md", page->root);
    bool found = strings_contain(&page->markdown.anchors, anchor) ||
                 (page->is_draft && file_has_anchor(book.bytes, anchor));

    text_free(&book);
    return found;
}

static void check_target(struct page *page, const char *target)
{
    int length = (int)strcspn(target, "#");
    const char *anchor = target[length] == '#' ? target + length + 1 : NULL;
    struct text path = {0};

    text_printf(&path, "%s/%.*s", page->folder.bytes, length, target);
    if (*target == '\0' || access(path.bytes, F_OK) != 0) {
        complain(page, "dead link: there is no file \"%.*s\"", length, target);
    } else if (length == 0 ? !page_has_anchor(page, anchor)
                           : anchor != NULL && ends_with(path.bytes, ".md") &&
                                 !file_has_anchor(path.bytes, anchor)) {
        complain(page, "dead link: no heading is at %s", target);
    }
    text_free(&path);
}

static void check_span(struct page *page, const char *start, size_t length)
{
    char *target = or_exit(strndup(start, length));

    if (!is_external(target)) {
        check_target(page, target);
    }
    free(target);
}

/** Checks the target that follows each `opening` outside a code span. */
static void check_after(struct page *page, const char *at, const char *opening)
{
    for (; *at != '\0'; at = *at == '`' ? skip_code_span(at) : at + 1) {
        if (starts_with(at, opening)) {
            const char *target = at + strlen(opening);

            check_span(page, target, strcspn(target, "\" "));
        }
    }
}

static void check_line(struct page *page, const char *line)
{
    struct link link;

    for (const char *at = line; find_link(at, &link); at = link.end) {
        check_span(page, link.target, link.length);
    }
    check_after(page, line, " src=\"");
    check_after(page, line, " href=\"");
    if (line[0] == '[' && starts_with(line + strcspn(line, "]"), "]: ")) {
        check_after(page, line, "]: ");
    }
}

void check_links(struct page *page)
{
    const struct markdown *markdown = &page->markdown;

    for (page->line = 0; page->line < markdown->lines.count; page->line++) {
        if (markdown->kinds[page->line] == LINE_PROSE) {
            check_line(page, markdown->lines.items[page->line]);
        }
    }
}
