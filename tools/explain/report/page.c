/* Writing that fits 80 columns. */
#include "report/report.h"

enum {
    PAGE_WIDTH = 80
};

void write_text(FILE *file, const char *text)
{
    struct arena arena = {0};
    struct builder bytes = {.arena = &arena};

    if (unit_count(text) == strlen(text)) {
        fputs(text, file);
        return;
    }
    build_utf8(&bytes, text);
    fwrite(built(&bytes), 1, bytes.length, file);
    arena_free(&arena);
}

/** Whether a space is the one in "(chapter 4)", which is kept whole. */
static bool is_in_reference(const char *start, const char *space)
{
    size_t size = strlen("(chapter");

    return (size_t)(space - start) >= size &&
           has_prefix(space - size, "(chapter");
}

/** Returns where to fold: at the last space that fits, or else at the edge. */
static const char *find_fold(const char *text, size_t room)
{
    const char *start = text;
    const char *space = NULL;

    for (size_t width = 0; *text != '\0';) {
        const char *next = text;

        if (*text == ' ' && width > 0 && !is_in_reference(start, text)) {
            space = text;
        }
        width += character_width(next_character(&next));
        if (width > room) {
            return space != NULL ? space : text;
        }
        text = next;
    }
    return text;
}

/** Control characters are shown, so that they cannot upset the terminal. */
static const char *make_visible(struct page *page, const char *text)
{
    struct builder visible = {.arena = &page->arena};

    while (*text != '\0') {
        unsigned unit = next_unit(&text);

        if (unit < ' ' || (unit >= 0x7F && unit <= 0x9F)) {
            build(&visible, unit == '\t' ? "\\t" : SAY(page, "\\x%02X", unit));
        } else {
            build_character(&visible, unit);
        }
    }
    return built(&visible);
}

void write_folded(struct page *page, const char *margin, const char *text)
{
    int indentation = (int)text_width(margin);

    text = make_visible(page, text);
    fputs(margin, page->file);
    for (;;) {
        const char *fold = find_fold(text, PAGE_WIDTH - (size_t)indentation);

        write_text(page->file,
                   arena_copy(&page->arena, text, (size_t)(fold - text)));
        text = fold + (*fold == ' ');
        if (*text == '\0') {
            break;
        }
        fprintf(page->file, "\n%*s", indentation, "");
    }
    fputc('\n', page->file);
}

const char *cite(struct page *page, int chapter)
{
    page->chapters |= 1U << chapter;
    return SAY(page, "(chapter %d)", chapter);
}

void report_reading(struct page *page)
{
    static const char *const titles[] = {"The timer heap",
                                         "The poll backend",
                                         "Check and close",
                                         "The next tick",
                                         "Microtasks",
                                         "The stop flag",
                                         "Pending and streams",
                                         "The thread pool",
                                         "Promises",
                                         "Async and await",
                                         "Timer lists",
                                         "The life cycle",
                                         "Races",
                                         "The browser's loop"};

    fputs("\nIn book.md:\n", page->file);
    for (size_t chapter = 1; chapter <= COUNT_OF(titles); chapter++) {
        if (page->chapters & 1U << chapter) {
            fprintf(page->file, "  %2zu. %s\n", chapter, titles[chapter - 1]);
        }
    }
}
